// The system calls that Node lacks, from native/System.cpp. A file is one of
// the system's descriptors, and a flag is 0 or 1.

'use strict';

const {refuse} = require('./abi.cjs');

/**
 * Each returns a negative number if it fails, which `checked` throws.
 * @typedef {object} System
 * @property {(file: number, offset: number, length: number) => number} allocate
 * @property {(file: number) => number} available
 * @property {(files: Int32Array, count: number, time: number) => number}
 * awaitFiles
 * @property {() => number} descriptorLimit
 * @property {(status: number) => never} exitNow
 * @property {(file: number) => number} getFlags
 * @property {(file: number) => number} isTerminal
 * @property {(file: number, operation: number) => number} lockFile
 * @property {(file: number, sets: number, waits: number, lock: BigInt64Array)
 * => number} lockRange
 * @property {(ends: Int32Array) => number} makePipe
 * @property {() => number} raiseBrokenPipe
 * @property {(clock: number, resolution: number, result: BigInt64Array) =>
 * number} readClock
 * @property {() => number} restoreSignals
 * @property {(file: number, offset: number, whence: number) => number} seek
 * @property {(file: number, flags: number) => number} setFlags
 * @property {(path: Buffer, times: BigInt64Array, follow: number) => number}
 * setTimes
 * @property {(file: number, writes: number, waits: number, memory: Uint8Array,
 * size: number, vectors: number, count: number, offset: number) => number}
 * transfer
 * @property {() => number} yield
 */

const library = {
  exports: {}
};
process.dlopen(library, `${__dirname}/system.node`);
const system = /** @type {System} */ (library.exports);

/** @param {number} result */
const checked = (result) => result < 0 ?
    refuse(require('node:util').getSystemErrorName(result)) :
    result;

module.exports = {
  checked,
  system
};
