// Recovers the path that a program gave, from what its libc left of it.
//
// wasi-libc drops a path's leading slash, and then the name of the longest
// folder that it was given at the start. Neither StackVM's runtime nor a libc
// that foreign-libc.cjs made pass paths whole comes this way.

'use strict';

const fs = require('node:fs');
const {resolve} = require('node:path');
const {Host} = require('./abi.cjs');
const {toBytes} = require('./bytes.cjs');
const {fileOf} = require('./descriptors.cjs');
const {warn} = require('./exit.cjs');
const memory = require('./memory.cjs');
const {settings} = require('./settings.cjs');
const {standingOf} = require('./view.cjs');

let hasWarned = false;

/**
 * Returns the bytes before an address. Unless it has `chdir`, libc passes the
 * tail of the program's own string, so what it dropped is still there.
 * @param {number} address
 * @param {number} length
 */
function textBefore(address, length) {
  const start = Math.max(0, (address >>>= 0) - length);
  return memory.buffer(start, address - start).toString('latin1');
}

/** @param {string} path */
const existsHere = (path) => fs.existsSync(toBytes(path));

/**
 * @param {string} name A path from the folder ".".
 * @param {number} address
 */
function wasAbsolute(name, address) {
  const [first] = name.split('/');
  // A slash after part of a name is more likely a folder that the program
  // itself skipped, as `basename` does.
  if (first !== '.' && /[^\w.+~\x80-\xff/-]\/+$/.test(textBefore(address, 8))) {
    if (standingOf(`/${first}`) === 'hidden' && !hasWarned) {
      hasWarned = true;
      warn(`'/${name}' is not taken for './${
          name}'; if the program meant that, link it with its function names`);
    }
    return true;
  }
  return (first === 'tmp' || first === 'dev') && name !== first &&
      !existsHere(first);
}

/**
 * @param {import('./descriptors.cjs').OpenFile} from A folder that was open
 *     from the start.
 * @param {string} name
 * @param {number} address Where the name is in memory.
 * @returns {import('./lookup.cjs').Request}
 */
function restorePath(from, name, address) {
  if (name === '' || name.startsWith('/')) return {from, name};
  if (from.preopen === '.') {
    const absolute =
        settings.libcHasWorkingDirectory || wasAbsolute(name, address);
    return {from, name: absolute ? `/${name}` : name};
  }
  if (settings.libcHasWorkingDirectory) return {from, name};
  const folder = `${resolve(from.preopen).slice(1)}/`;
  const before = textBefore(address, folder.length + 1);
  const relative =
      before.endsWith(folder) ? !before.startsWith('/') : existsHere(folder);
  return relative ?
      {from: fileOf(Host.WORKING_DIRECTORY), name: folder + name} :
      {from, name};
}

module.exports = {restorePath};
