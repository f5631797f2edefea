// Gives real paths to a module that was linked without StackVM's runtime.
//
// wasi-libc takes the working directory to be "/" and drops a path's leading
// slash, so "/notes.txt" and "notes.txt" would reach the host as the same
// request. The runner mends that in its own copy of the module:
//
//   - libc's variable for the working directory is set to the real one;
//   - without `chdir`, libc does not read that variable for a path, so the
//     functions that shorten a path are made to pass it on whole.
//
// The second takes the functions' names. foreign-paths.cjs does what can be
// done without them.

'use strict';

const {errorCode, Host} = require('./abi.cjs');
const {paddedNumber} = require('./binary.cjs');
const memory = require('./memory.cjs');
const {settings} = require('./settings.cjs');

/**
 * @typedef {object} ForeignLibc
 * @property {number[]} ofGetcwd Addresses, one of which may be the variable's.
 * @property {number[]} ofChdir The same, from the code that comes with `chdir`.
 */

const Op = {
  NOP: 0x01,
  LOCAL_GET: 0x20,
  LOAD: 0x28,
  STORE: 0x36,
  CONST: 0x41
};

/**
 * The linker leaves the first kilobyte free, or at the far end of the stack.
 */
const SPARE = {
  start: 16,
  end: 1024
};

/**
 * The body for `int find(const char *path, const char **prefix, char **rest)`.
 * Address 0 serves as an empty string.
 */
const PASS_WHOLE = [
  [0],                                                 // No locals.
  [Op.LOCAL_GET, 1, Op.CONST, 0, Op.STORE, 2, 0],      // *prefix = "";
  [Op.LOCAL_GET, 2, Op.LOCAL_GET, 0, Op.STORE, 2, 0],  // *rest = path;
  [Op.CONST, ...paddedNumber(Host.WORKING_DIRECTORY)],
].flat();

/**
 * Returns every number in some code that may be an address that it loads from.
 * @param {import('./binary.cjs').Binary} binary
 * @param {{start: number, end: number}} body
 */
function addressesIn(binary, {start, end}) {
  const addresses = [];
  for (let offset = start; offset < end - 3; offset++) {
    if (binary.bytes[offset] === Op.CONST)
      addresses.push(binary.at(offset + 1).number());
    if (binary.bytes[offset] === Op.LOAD)
      addresses.push(binary.at(offset + 2).number());
  }
  return addresses.filter(
      (address) => address >= SPARE.end && address % 4 === 0);
}

/**
 * How to know the two readers of the variable in a module without names: by
 * their parameters, their size, and the constants ENOMEM, ERANGE and "/".
 */
const GETCWD = {
  name: 'getcwd',
  parameters: 2,
  size: 300,
  marks: ['A0', 'A\xc4\0']
};
const FIND_FROM_CWD = {
  name: '__wasilibc_find_relpath_alloc',
  parameters: 5,
  size: 1500,
  marks: ['A0', 'A\xc4\0', 'A/'],
};

/**
 * Changes the module's bytes, without moving any code.
 * @param {import('./binary.cjs').Binary} binary
 * @returns {ForeignLibc}
 */
function adaptLibc(binary) {
  const bodies = binary.bodies(), names = [...binary.functionNames()];
  const named = (/** @type {string[]} */...wanted) => names.flatMap(
      ([index, name]) => wanted.includes(name) && bodies[index] || []);
  const counts = names.length > 0 ? [] : binary.parameterCounts();
  const resembling = (/** @type {typeof GETCWD} */ {parameters, size, marks}) =>
      bodies.filter((body) => body !== undefined)
          .filter(({start, end}, index) => {
            if (counts[index] !== parameters || end - start > size)
              return false;
            const code = binary.bytes.toString('latin1', start, end);
            return marks.every((mark) => code.includes(mark));
          });
  const [ofGetcwd, ofChdir] = [GETCWD, FIND_FROM_CWD].map(
      (reader) => (names.length > 0 ? named(reader.name) : resembling(reader))
                      .flatMap((body) => addressesIn(binary, body)));
  if (named(FIND_FROM_CWD.name).length === 0) {
    for (const {start, end} of named(
             '__wasilibc_find_relpath', '__wasilibc_find_abspath'))
      if (end - start > PASS_WHOLE.length)
        binary.bytes.fill(Op.NOP, start, end - 1).set(PASS_WHOLE, start);
  }
  return {ofGetcwd, ofChdir};
}

/** @param {number} address */
function pointsToRoot(address) {
  try {
    return memory.getTerminatedPath(memory.get32(address)) === '/';
  } catch (error) {
    errorCode(error);
    return false;
  }
}

/**
 * To be called once the memory has its data, before the program starts.
 * @param {ForeignLibc} libc
 */
function setWorkingDirectory({ofGetcwd, ofChdir}) {
  const variable = [...ofChdir, ...ofGetcwd].find(pointsToRoot);
  const name = `${settings.grants[0].path}\0`, room = SPARE.end - SPARE.start;
  if (variable === undefined || name.length > room ||
      memory.slice(SPARE.start, room).some(Boolean))
    return;
  memory.setText(SPARE.start, room, name);
  memory.set32(variable, SPARE.start);
  settings.libcHasWorkingDirectory = ofChdir.includes(variable);
}

module.exports = {
  adaptLibc,
  setWorkingDirectory
};
