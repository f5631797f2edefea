// The state that all of a program's threads share, and the lock that guards it.
//
// A thread holds the one lock for the length of a system call, and lets go of
// it only while it waits for something. So no thread can change a path between
// another's checking and using it, and whoever keeps the lock stops them all.

'use strict';

/** Indices into `words`. */
const Word = {
  LOCK: 0,
  UMASK: 1,
  LAST_THREAD_ID: 2,
  WORKERS: 3,
  IDLE_WORKERS: 4,
  JOBS_POSTED: 5,
  JOBS_TAKEN: 6,
  /** The length of the private folder's path, once that folder is made. */
  SCRATCH_LENGTH: 7,
  STARTING_WORKERS: 8,
};

/**
 * A worker's only argument, which no command line can hold. Asking Node would
 * load all of its support for workers.
 */
const WORKER_MARK = '\0';
const isWorker = process.argv[2] === WORKER_MARK;

/** @type {Record<string, SharedArrayBuffer>} */
const regions =
    isWorker ? require('node:worker_threads').workerData.regions : {};


/**
 * Returns memory that every thread has under this name. The main thread must
 * ask for it before it starts another.
 * @param {string} name
 * @param {number} size In bytes.
 */
const region = (name, size) => regions[name] ??= new SharedArrayBuffer(size);

const words = new Int32Array(region('words', 4 * Object.keys(Word).length));
const scratchName = Buffer.from(region('scratch', 4096));


const FREE = 0, HELD = 1, CONTENDED = 2;
let holding = false;

/** Does nothing if this thread has the lock. */
function lock() {
  if (holding) return;
  if (Atomics.compareExchange(words, Word.LOCK, FREE, HELD) !== FREE)
    while (Atomics.exchange(words, Word.LOCK, CONTENDED) !== FREE)
      Atomics.wait(words, Word.LOCK, CONTENDED);
  holding = true;
}

function unlock() {
  if (!holding) return;
  holding = false;
  if (Atomics.exchange(words, Word.LOCK, FREE) === CONTENDED)
    Atomics.notify(words, Word.LOCK, 1);
}

/**
 * Lets other threads make system calls while this one waits.
 * @template T
 * @param {() => T} action
 */
function unlocked(action) {
  if (!holding) return action();
  unlock();
  try {
    return action();
  } finally {
    lock();
  }
}

module.exports = {
  isWorker,
  lock,
  region,
  regions,
  scratchName,
  unlock,
  unlocked,
  Word,
  words,
  WORKER_MARK
};
