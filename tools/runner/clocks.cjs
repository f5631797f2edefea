// WASI's clocks, in nanoseconds. Threads read them without the lock.

'use strict';

const fs = require('node:fs');
const {refuse} = require('./abi.cjs');
const memory = require('./memory.cjs');
const {clockOffset, Word, words} = require('./shared.cjs');

const Clock = {
  REAL_TIME: 0,
  MONOTONIC: 1,
  PROCESS: 2,
  THREAD: 3
};
const MILLISECOND = 1000000n;

/**
 * Node tells the date in whole milliseconds. The monotonic clock gives the
 * rest, at a distance that is corrected whenever the two disagree.
 */
function realTime() {
  const before = BigInt(Date.now()) * MILLISECOND;
  const elapsed = process.hrtime.bigint();
  const after = BigInt(Date.now() + 1) * MILLISECOND;
  const estimate = elapsed + Atomics.load(clockOffset, 0);
  if (before <= estimate && estimate < after) return estimate;
  Atomics.store(clockOffset, 0, before - elapsed);
  return before;
}

function processTime() {
  const {user, system} = process.cpuUsage();
  return BigInt(user + system) * 1000n;
}

function threadTime() {
  // Asking for the process's time brings this thread's count up to date.
  process.cpuUsage();
  return BigInt(
      fs.readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[0]);
}

const READERS = [realTime, process.hrtime.bigint, processTime, threadTime];
const RESOLUTIONS = [1000n, 1n, 1000n, 1000n];

/** @param {number} clock */
const now = (clock) => (READERS[clock] ?? refuse('EINVAL'))();

/** @type {(clock: number, precision: bigint, result: number) => void} */
const clock_time_get = (clock, _precision, result) =>
    memory.set64(result, now(clock));

/** @type {(clock: number, result: number) => void} */
const clock_res_get = (clock, result) =>
    memory.set64(result, RESOLUTIONS[clock] ?? refuse('EINVAL'));

/** The shortest of sleeps is the only way that Node has to yield. */
function sched_yield() {
  if (words[Word.WORKERS] > 0) Atomics.wait(words, Word.SLEEP, 0, 0.001);
}

module.exports = {
  Clock,
  clock_res_get,
  clock_time_get,
  now,
  sched_yield
};
