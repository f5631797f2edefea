// WASI's clocks, in nanoseconds. Threads read them without the lock.

'use strict';

const {refuse} = require('./abi.cjs');
const memory = require('./memory.cjs');
const {checked, system} = require('./system.cjs');

const Clock = {
  REAL_TIME: 0,
  MONOTONIC: 1,
  PROCESS: 2,
  THREAD: 3
};
const reading = new BigInt64Array(1);

/** @param {number} clock */
function read(clock, resolution = false) {
  if (clock >>> 0 > Clock.THREAD) refuse('EINVAL');
  checked(system.readClock(clock, Number(resolution), reading));
  return reading[0];
}

/** @param {number} clock */
const now = (clock) => read(clock);

/** @type {(clock: number, precision: bigint, result: number) => void} */
const clock_time_get = (clock, _precision, result) =>
    memory.set64(result, now(clock));

/** @type {(clock: number, result: number) => void} */
const clock_res_get = (clock, result) =>
    memory.set64(result, read(clock, true));

const sched_yield = system.yield;

module.exports = {
  Clock,
  clock_res_get,
  clock_time_get,
  now,
  sched_yield
};
