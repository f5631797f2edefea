// wasi-threads: each thread is an instance of the module in a Node worker.
//
// A worker takes tens of milliseconds to start, so it stays when its thread
// ends and waits for another. No thread ever returns to Node's event loop, so
// they speak only through shared memory.

'use strict';

const fs = require('node:fs');
const {Worker} = require('node:worker_threads');
const {settings} = require('./settings.cjs');
const {lock, region, regions, unlock, unlocked, Word, words, WORKER_MARK} =
    require('./shared.cjs');
const {system} = require('./system.cjs');

// Every worker must get the same view of the files.
require('./view.cjs');

const MAX_THREADS = 1024;
const MAX_THREAD_ID = 0x1fffffff;
/**
 * In megabytes. An engine's frames are several times the size of native ones.
 */
const STACK_SIZE = 64;

/** @typedef {{id: number, argument: number}} Job */

/** A ring of the jobs that idle workers have yet to take. */
const jobs = new Int32Array(region('jobs', 8 * MAX_THREADS));

/** @param {number} count */
const placeOf = (count) => 2 * (count & (MAX_THREADS - 1));

function openDescriptors() {
  try {
    return fs.readdirSync('/proc/self/fd').length;
  } catch {
    return Infinity;  // Not even the one for this was left.
  }
}

/**
 * A worker that gets no descriptors would fail where nothing hears of it. So
 * there must be enough for the new one and for those that are still starting.
 */
function hasRoomForWorker() {
  const DESCRIPTORS = 8;
  for (;;) {
    const starting = Atomics.load(words, Word.STARTING_WORKERS);
    if (system.descriptorLimit() - openDescriptors() >=
        DESCRIPTORS * (starting + 1))
      return true;
    if (starting === 0) return false;
    Atomics.wait(words, Word.STARTING_WORKERS, starting);
  }
}

/**
 * @param {import('./load.cjs').Program} program
 * @param {Job} job
 */
function startWorker(program, job) {
  // A worker would get its own copy of bytes that are not shared.
  if (!(program.bytes.buffer instanceof SharedArrayBuffer)) {
    const shared = new Uint8Array(new SharedArrayBuffer(program.bytes.length));
    shared.set(program.bytes);
    program.bytes = shared;
  }
  new Worker(`${__dirname}/main.cjs`, {
    argv: [WORKER_MARK],
    workerData: {program, job, settings, regions},
    execArgv: [],
    resourceLimits: {stackSizeMb: STACK_SIZE},
    // Or Node would set up `process.stdout` and `process.stderr`.
    stdout: true,
    stderr: true,
    // A file that one thread opens may be closed by another.
    trackUnmanagedFds: false,
  });
  words[Word.WORKERS]++;
  Atomics.add(words, Word.STARTING_WORKERS, 1);
}

/**
 * Returns the new thread's id, or a negative number if there can be none.
 * @param {import('./load.cjs').Program} program
 * @param {number} argument
 */
function spawnThread(program, argument) {
  lock();
  try {
    const id = words[Word.LAST_THREAD_ID] =
        words[Word.LAST_THREAD_ID] % MAX_THREAD_ID + 1;
    if (words[Word.IDLE_WORKERS] > 0) {
      words[Word.IDLE_WORKERS]--;
      jobs.set([id, argument], placeOf(words[Word.JOBS_POSTED]));
      Atomics.add(words, Word.JOBS_POSTED, 1);
      Atomics.notify(words, Word.JOBS_POSTED, 1);
    } else if (words[Word.WORKERS] < MAX_THREADS && hasRoomForWorker()) {
      startWorker(program, {id, argument});
    } else {
      return -1;
    }
    return id;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code ===
        'ERR_WORKER_INIT_FAILED')
      return -1;
    throw error;
  } finally {
    unlock();
  }
}

/** @returns {Job} */
function nextJob() {
  lock();
  words[Word.IDLE_WORKERS]++;
  for (let posted;
       (posted = words[Word.JOBS_POSTED]) === words[Word.JOBS_TAKEN];)
    unlocked(() => Atomics.wait(words, Word.JOBS_POSTED, posted));
  const place = placeOf(words[Word.JOBS_TAKEN]++);
  const job = {id: jobs[place], argument: jobs[place + 1]};
  unlock();
  return job;
}

module.exports = {
  nextJob,
  spawnThread
};
