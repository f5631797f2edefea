// Reading a file's status, and setting its times.

'use strict';

const fs = require('node:fs');
const {fileType, FOLLOW_LINKS, refuse} = require('./abi.cjs');
const {fileOf, Trait} = require('./descriptors.cjs');
const memory = require('./memory.cjs');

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
  const file = fileOf(descriptor);
  const status = fs.fstatSync(file.host, {bigint: true});
  if (file.is(Trait.PIPE))
    Object.assign(
        status, {mode: BigInt(fs.constants.S_IFIFO | 0o600), size: 0n});
  writeStatus(status, result);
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
 * Returns a time for Node, in seconds.
 * @param {bigint} given
 * @param {bigint} present
 * @param {number} choice Two bits: take the given time, or the time now.
 */
function chooseTime(given, present, choice) {
  const GIVEN = 1, NOW = 2, SECOND = 1000000000n;
  if (choice === (GIVEN | NOW)) refuse('EINVAL');
  const time = choice === NOW ? require('./clocks.cjs').now(0) :
      choice === GIVEN        ? BigInt.asUintN(64, given) :
                                present;
  // Node keeps microseconds, and rounds down what a double has rounded already.
  const microseconds = Number(time % SECOND / 1000n);
  return Number(time / SECOND) + (microseconds && (microseconds + 0.25) / 1e6);
}

/**
 * @type {(status: fs.BigIntStats, accessed: bigint, modified: bigint, choices:
 *     number) => [number, number]}
 */
const chooseTimes = (status, accessed, modified, choices) =>
    [chooseTime(accessed, status.atimeNs, choices & 3),
     chooseTime(modified, status.mtimeNs, choices >> 2 & 3)];

/**
 * @type {(descriptor: number, accessed: bigint, modified: bigint, choices:
 *     number) => void}
 */
function fd_filestat_set_times(descriptor, accessed, modified, choices) {
  const file = fileOf(descriptor),
        status = fs.fstatSync(file.host, {bigint: true});
  if (!isChangeable(file)) refuse('EPERM');
  fs.utimesSync(file.link, ...chooseTimes(status, accessed, modified, choices));
}

/**
 * @type {(from: number, lookup: number, address: number, length: number,
 *     accessed: bigint, modified: bigint, choices: number) => void}
 */
function path_filestat_set_times(
    from, lookup, address, length, accessed, modified, choices) {
  const {standing, host, status} = findAt(from, lookup, address, length);
  if (standing !== 'granted') refuse('EPERM');
  fs.lutimesSync(host, ...chooseTimes(status, accessed, modified, choices));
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
