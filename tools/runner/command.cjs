// The main thread: runs the module that the command line names.

'use strict';

const {exit, fail, print, Status} = require('./exit.cjs');
const {instantiate} = require('./instance.cjs');
const {load} = require('./load.cjs');
const {parseCommandLine} = require('./options.cjs');
const {grantFolders, settings} = require('./settings.cjs');
const {openInitialDescriptors} = require('./descriptors.cjs');
const {words, Word} = require('./shared.cjs');
const {system} = require('./system.cjs');

/**
 * @param {import('./load.cjs').Program} program
 * @param {string | undefined} invoke The export to call in place of `_start`.
 * @returns {number} The exit status.
 */
function run(program, invoke) {
  const exports = instantiate(program);
  const name = invoke ?? '_start';
  const entry = exports[name];
  if (typeof entry !== 'function')
    throw new Error(`no function named '${name}' is exported`);
  if (program.foreign)
    require('./foreign-libc.cjs').setWorkingDirectory(program.foreign);
  if (invoke === undefined) {
    entry();
    return 0;
  }
  if (typeof exports._initialize === 'function') exports._initialize();
  const result = String(entry());
  print(1, `${result}\n`);
  return result === '0' ? 0 : Status.FAILURE;
}

system.restoreSignals();
const options = parseCommandLine();
/** @type {import('./load.cjs').Program | undefined} */
let program;
try {
  program = load(options.args[0], options.validate);
  if (options.validate) exit(0);
  settings.args = options.args;
  settings.invoke = options.invoke;
  grantFolders(options.folders);
  // A worker cannot set the real mask, so the runner applies the program's.
  words[Word.UMASK] = process.umask(0);
  openInitialDescriptors();
  exit(run(program, options.invoke));
} catch (error) {
  if (program) require('./failure.cjs').reportFailure(program, error);
  fail(
      Status.FAILURE,
      `${options.args[0]}: ${/** @type {Error} */ (error).message}`);
}
