// The runner's command line.

'use strict';

const {isAscii, processStrings, toUnicode} = require('./bytes.cjs');
const {exit, fail, NAME, print, Status} = require('./exit.cjs');

const USAGE = `usage: ${NAME} [OPTION...] [--] MODULE [ARG...]

Runs MODULE with the standard streams, the environment, the current directory
and a private /tmp, and exits with its status. A trap gives 134, and a module
that does not load 1.

  --dir FOLDER   let the program use FOLDER too
  --invoke NAME  call the export NAME and print its result; fail unless it is 0
  --validate     only compile the module

STACKVM_DIRS lists more folders, separated by colons.
`;

/**
 * @typedef {object} Options
 * @property {string[]} args The module's path, then its arguments.
 * @property {string[]} folders
 * @property {string} [invoke]
 * @property {boolean} validate
 */

/** @returns {Options} */
function parseCommandLine() {
  const given = process.argv.slice(2);
  const args = given.every(isAscii) ?
      given :
      processStrings('cmdline').slice(-given.length);
  /** @type {Options} */
  const options = {args, folders: [], validate: false};
  while (args[0]?.startsWith('-')) {
    const option = args.shift();
    const value = () =>
        args.shift() ?? fail(Status.USAGE, `'${option}' needs a value`);
    if (option === '--') break;
    if (option === '--help') {
      print(1, USAGE);
      exit(0);
    } else if (option === '--dir') {
      options.folders.push(value());
    } else if (option === '--invoke') {
      options.invoke = toUnicode(value());
    } else if (option === '--validate') {
      options.validate = true;
    } else {
      fail(Status.USAGE, `unknown option '${option}'; try --help`);
    }
  }
  if (args.length === 0) {
    print(2, USAGE);
    exit(Status.USAGE);
  }
  return options;
}

module.exports = {parseCommandLine};
