// Reading a folder.
//
// A program reads a folder in parts, and gives a cookie to say where it
// stopped. If that counted entries, removing one would make it miss another. So
// entries are ordered by a hash of their names, and the cookie is the hash: it
// keeps its meaning when the folder changes, and in any thread.

'use strict';

const fs = require('node:fs');
const {errorCode, FileType, fileType, refuse} = require('./abi.cjs');
const {fileOf} = require('./descriptors.cjs');
const {describe, pathOf} = require('./lookup.cjs');
const memory = require('./memory.cjs');
const view = require('./view.cjs');

/** @typedef {{name: string, cookie: number}} Entry */

const HEADER_SIZE = 24;

/**
 * The names of the folders that this thread is reading, by open file.
 * @type {Map<number, {path: string, entries: Entry[]}>}
 */
const listings = new Map();

/**
 * Returns 30 bits of FNV-1a, since `telldir` gives a cookie as a `long`.
 * @param {string} name
 */
function hash(name) {
  let value = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    value = Math.imul(value ^ name.charCodeAt(index), 0x01000193);
  return value >>> 2;
}

/**
 * @param {string} path
 * @param {string} link
 * @returns {Entry[]}
 */
function list(path, link) {
  const real =
      view.standingOf(path) === 'granted' ? fs.readdirSync(link, 'latin1') : [];
  const names = [...new Set([...real, ...view.fixedEntries(path)])].sort();
  const hashed = names.map((name) => ({name, cookie: hash(name)}))
                     .sort((a, b) => a.cookie - b.cookie);
  // Of two names with one hash, the second takes the next number.
  let previous = 0;
  return [{name: '.', cookie: 0}, {name: '..', cookie: 0}, ...hashed].map(
      ({name, cookie}) =>
          ({name, cookie: previous = Math.max(cookie, previous + 1)}));
}

/**
 * Returns the index of the first entry after a cookie.
 * @param {Entry[]} entries
 * @param {bigint} cookie
 */
function firstAfter(entries, cookie) {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const middle = (low + high) >> 1;
    if (entries[middle].cookie <= cookie)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/**
 * Encodes an entry, or returns nothing if it is gone.
 * @param {string} folder
 * @param {Entry} entry
 */
function encode(folder, {name, cookie}) {
  const bytes = Buffer.alloc(HEADER_SIZE + name.length);
  try {
    const {status} = describe(require('node:path').join(folder, name));
    if (!status) return undefined;
    bytes.writeBigUInt64LE(BigInt.asUintN(64, status.ino), 8);
    bytes[20] = fileType(status);
  } catch (error) {
    // A folder may be readable but not searchable. wasi-libc would look again
    // at an entry that had no inode number.
    errorCode(error);
    bytes.writeUInt32LE(cookie, 8);
  }
  bytes.writeUInt32LE(cookie, 0);
  bytes.writeUInt32LE(name.length, 16);
  bytes.write(name, HEADER_SIZE, 'latin1');
  return bytes;
}

/**
 * @type {(descriptor: number, address: number, room: number, cookie: bigint,
 *     result: number) => void}
 */
function fd_readdir(descriptor, address, room, cookie, result) {
  const file = fileOf(descriptor), output = memory.buffer(address, room);
  if (file.type !== FileType.DIRECTORY) refuse('ENOTDIR');
  if (fs.fstatSync(file.host).nlink === 0) return memory.set32(result, 0);
  const path = pathOf(file);
  let listing = listings.get(file.number);
  if (cookie === 0n || listing?.path !== path)
    listings.set(file.number, listing = {path, entries: list(path, file.link)});
  const {entries} = listing;
  // An entry that is cut short tells the program that there is more.
  let used = 0;
  for (let index = firstAfter(entries, cookie);
       index < entries.length && used < output.length; index++)
    used += encode(path, entries[index])?.copy(output, used) ?? 0;
  if (used < output.length) listings.delete(file.number);
  memory.set32(result, used);
}

module.exports = {fd_readdir};
