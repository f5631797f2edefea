// The program's memory, as this thread sees it.
//
// An engine passes an address as a signed number, so those in the upper 2 GB
// are negative. Every function here takes either form, and gives EFAULT for
// what lies outside the memory.

'use strict';

const {refuse} = require('./abi.cjs');

/** @type {WebAssembly.Memory | undefined} */
let memory;
let bytes = new Uint8Array();
let view = new DataView(bytes.buffer);

/** @param {WebAssembly.Memory} programMemory */
function attach(programMemory) {
  memory = programMemory;
}

/**
 * Growth leaves `bytes` and `view` empty, or just short if the memory is
 * shared. This renews them, and tells whether they now reach further.
 */
function refresh() {
  const earlier = bytes.length;
  if (!memory) return false;
  // This thread may not have heard yet that another has grown the memory.
  if (memory.buffer.byteLength === earlier) memory.grow(0);
  bytes = new Uint8Array(memory.buffer);
  view = new DataView(memory.buffer);
  return bytes.length > earlier;
}

/**
 * Returns the unsigned address, with `bytes` and `view` reaching past it.
 * @param {number} address
 * @param {number} length
 */
function reach(address, length) {
  const end = (address >>>= 0) + length;
  if (end > bytes.length && (!refresh() || end > bytes.length))
    refuse('EFAULT');
  return address;
}

/** Returns the memory as it was at the last `refresh`. */
const whole = () => bytes;

/**
 * Returns the bytes themselves, which are valid until the program next runs.
 * @param {number} address
 * @param {number} length
 */
function slice(address, length) {
  const start = reach(address, length >>>= 0);
  return length ? new Uint8Array(bytes.buffer, start, length) :
                  new Uint8Array();
}

/**
 * @param {number} address
 * @param {number} length
 */
function buffer(address, length) {
  const part = slice(address, length);
  return Buffer.from(part.buffer, part.byteOffset, part.length);
}

/**
 * Returns a view of a structure.
 * @param {number} address
 * @param {number} size
 */
function record(address, size) {
  const start = reach(address, size);
  return new DataView(bytes.buffer, start, size);
}

/** @param {number} address */
function get32(address) {
  const start = reach(address, 4);
  return view.getUint32(start, true);
}

/**
 * @param {number} address
 * @param {number} value
 */
function set32(address, value) {
  const start = reach(address, 4);
  view.setUint32(start, value, true);
}

/**
 * @param {number} address
 * @param {bigint} value
 */
function set64(address, value) {
  const start = reach(address, 8);
  view.setBigUint64(start, value, true);
}

const PATH_MAX = 4096;

/**
 * @param {number} address
 * @param {number} length
 */
function getPath(address, length) {
  if (length >>> 0 >= PATH_MAX) refuse('ENAMETOOLONG');
  const path = buffer(address, length).toString('latin1');
  return path.includes('\0') ? refuse('EINVAL') : path;
}

/** @param {number} address Of a path that ends with a null byte. */
function getTerminatedPath(address) {
  const start = reach(address, 1);
  let length = 0;
  for (; length < PATH_MAX; length++) {
    reach(start, length + 1);
    if (bytes[start + length] === 0) break;
  }
  return getPath(start, length);
}

/**
 * Copies as much of `text` as there is room for, and returns how much that is.
 * @param {number} address
 * @param {number} room
 * @param {string} text
 */
const setText = (address, room, text) =>
    buffer(address, Math.min(room >>> 0, text.length)).write(text, 'latin1');

module.exports = {
  attach,
  buffer,
  get32,
  getPath,
  getTerminatedPath,
  record,
  refresh,
  set32,
  set64,
  setText,
  slice,
  whole
};
