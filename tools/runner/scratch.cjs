// The private folder behind /tmp. It is made when it is first needed.

'use strict';

const fs = require('node:fs');
const {realPath, toBytes, toUnicode} = require('./bytes.cjs');
const {warn} = require('./exit.cjs');
const {environmentValue, settings} = require('./settings.cjs');
const {scratchName, Word, words} = require('./shared.cjs');

/**
 * No JavaScript runs when a signal ends the process. So a shell, outside the
 * process group, waits for a pipe from it to close, and removes what is left.
 * @param {string} folder
 */
function startJanitor(folder) {
  const SCRIPT = `read -r _; [ -d "$1" ] || exit
      find "$1" -type d ! -perm -700 -exec chmod u+rwx {} ';'; rm -rf "$1"`;
  const janitor =
      require('node:child_process')
          .spawn(
              '/bin/sh', ['-c', SCRIPT, 'stackvm-janitor', toUnicode(folder)],
              {cwd: '/', detached: true, stdio: ['pipe', 'ignore', 'ignore']});
  janitor.on('error', () => {}).unref();
}

/** @param {string} parent */
function makeFolderIn(parent) {
  // Node 18 takes no bytes here, so the parent is named by a descriptor.
  const host = fs.openSync(toBytes(parent), 'r');
  try {
    return realPath(fs.mkdtempSync(`/proc/self/fd/${host}/stackvm-`));
  } finally {
    fs.closeSync(host);
  }
}

/** Returns the folder's real path on the host. */
function scratchFolder() {
  if (words[Word.SCRATCH_LENGTH] === 0) {
    let folder;
    try {
      folder = makeFolderIn(environmentValue('TMPDIR') || '/tmp');
    } catch {
      folder = makeFolderIn('/tmp');
    }
    words[Word.SCRATCH_LENGTH] = scratchName.write(folder, 'latin1');
    startJanitor(folder);
  }
  return scratchName.toString('latin1', 0, words[Word.SCRATCH_LENGTH]);
}

/** An output that the user named is about to go, which may be a surprise. */
function warnOfLostOutput() {
  const {isPrivate, toHost} = require('./view.cjs');
  const named = settings.args.slice(1).map(
      (argument) => /^(?:-\w|[^/]*=)?(\/tmp\/.+)/.exec(argument)?.[1]);
  for (const path of new Set(named)) {
    if (path && isPrivate(path) && !path.includes('/..') &&
        fs.existsSync(toBytes(toHost(path))))
      warn(`'${
          path}' was in the program's private /tmp, and is removed; to keep it, add --dir /tmp`);
  }
}

function removeScratch() {
  warnOfLostOutput();
  const folder = scratchFolder();
  try {
    fs.rmSync(toBytes(folder), {recursive: true, force: true});
  } catch {
    // The janitor can also remove what the program made unreadable.
  }
}

module.exports = {
  removeScratch,
  scratchFolder
};
