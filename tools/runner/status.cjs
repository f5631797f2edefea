// Reading a file's status, and setting its times.

'use strict';

const fs = require('node:fs');
const {fileType, FOLLOW_LINKS, refuse} = require('./abi.cjs');
const {fileOf, Trait} = require('./descriptors.cjs');
const memory = require('./memory.cjs');
const {checked, system} = require('./system.cjs');

/**
 * The status that this thread last asked for. WASI has no room for some of it.
 * @type {{status?: fs.BigIntStats}}
 */
const last = {};

/**
 * @param {fs.BigIntStats} status
 * @param {number} address
 */
function writeStatus(status, address) {
  const record = memory.record(address, 64);
  // WASI has no time before 1970.
  const times = [status.atimeNs, status.mtimeNs, status.ctimeNs].map(
      (time) => time < 0n ? 0n : time);
  [status.dev, status.ino, BigInt(fileType(status)), status.nlink, status.size,
   ...times]
      .forEach((value, index) => record.setBigUint64(8 * index, value, true));
  last.status = status;
}

/** @type {(descriptor: number, result: number) => void} */
function fd_filestat_get(descriptor, result) {
  writeStatus(fs.fstatSync(fileOf(descriptor).host, {bigint: true}), result);
}

/**
 * @type {(from: number, lookup: number, address: number, length: number) =>
 *     ReturnType<typeof import('./lookup.cjs').find>}
 */
function findAt(from, lookup, address, length) {
  const {find, requestAt} = require('./lookup.cjs');
  return find(requestAt(from, address, length), (lookup & FOLLOW_LINKS) !== 0);
}

/**
 * @type {(from: number, lookup: number, address: number, length: number,
 *     result: number) => void}
 */
function path_filestat_get(from, lookup, address, length, result) {
  writeStatus(findAt(from, lookup, address, length).status, result);
}

/**
 * Returns the two fields of a `timespec` for `utimensat`.
 * @param {bigint} time
 * @param {number} choice Two bits: take that time, or the time now.
 */
function timeFields(time, choice) {
  const GIVEN = 1, NOW = 2, SECOND = 1000000000n;
  const UTIME_NOW = (1n << 30n) - 1n, UTIME_OMIT = UTIME_NOW - 1n;
  if (choice === (GIVEN | NOW)) refuse('EINVAL');
  if (choice !== GIVEN) return [0n, choice === NOW ? UTIME_NOW : UTIME_OMIT];
  return [BigInt.asUintN(64, time) / SECOND, BigInt.asUintN(64, time) % SECOND];
}

/**
 * @type {(path: Buffer, follow: boolean, accessed: bigint, modified: bigint,
 *     choices: number) => void}
 */
function setTimes(path, follow, accessed, modified, choices) {
  const times = BigInt64Array.of(
      ...timeFields(accessed, choices & 3),
      ...timeFields(modified, choices >> 2 & 3));
  checked(system.setTimes(
      Buffer.concat([path, Buffer.of(0)]), times, Number(follow)));
}

/**
 * @type {(descriptor: number, accessed: bigint, modified: bigint, choices:
 *     number) => void}
 */
function fd_filestat_set_times(descriptor, accessed, modified, choices) {
  const file = fileOf(descriptor);
  if (!isChangeable(file)) refuse('EPERM');
  setTimes(Buffer.from(file.link), true, accessed, modified, choices);
}

/**
 * @type {(from: number, lookup: number, address: number, length: number,
 *     accessed: bigint, modified: bigint, choices: number) => void}
 */
function path_filestat_set_times(
    from, lookup, address, length, accessed, modified, choices) {
  const {standing, host} = findAt(from, lookup, address, length);
  if (standing !== 'granted') refuse('EPERM');
  setTimes(host, false, accessed, modified, choices);
}

/**
 * Tells whether the program may set an open file's times and mode.
 * @param {import('./descriptors.cjs').OpenFile} file
 */
const isChangeable = (file) => file.is(Trait.GRANTED) ||
    file.is(Trait.WRITABLE) && fs.fstatSync(file.host).isFile();

module.exports = {
  fd_filestat_get,
  fd_filestat_set_times,
  isChangeable,
  last,
  path_filestat_get,
  path_filestat_set_times,
};
