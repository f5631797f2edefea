// The runner's own messages, and the end of the process.

'use strict';

const fs = require('node:fs');
const {toBytes} = require('./bytes.cjs');
const {isMainThread, lock, Word, words} = require('./shared.cjs');

// An installed driver passes its own name.
const NAME = process.argv0.startsWith('stackvm-') ? process.argv0 : 'run-wasi';

const Status = {
  FAILURE: 1,
  USAGE: 2,
  TRAP: 134,  // What a shell reports for abort().
};

/**
 * Advice that is printed if the program fails.
 * @type {Set<string>}
 */
const hints = new Set();

/**
 * Touching `process.stdout` or `process.stderr` would make a pipe non-blocking
 * for every process that shares it. So this writes to the descriptor.
 * @param {1 | 2} descriptor
 * @param {string} text
 */
function print(descriptor, text) {
  for (let rest = toBytes(text); rest.length > 0;) {
    try {
      rest = rest.subarray(fs.writeSync(descriptor, rest));
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN')
        return;
      Atomics.wait(words, Word.SLEEP, 0, 1);
    }
  }
}

/** @param {string} message */
const warn = (message) => print(2, `${NAME}: warning: ${message}\n`);

/**
 * Ends every thread. Nothing unwinds through the program.
 * @param {number} status
 * @returns {never}
 */
function exit(status) {
  lock();
  if (status !== 0)
    for (const hint of hints) print(2, `${NAME}: note: ${hint}\n`);
  if (words[Word.SCRATCH_LENGTH]) require('./scratch.cjs').removeScratch();
  // Node's exit waits for every worker, and in a worker it ends only that one.
  if (isMainThread && words[Word.BLOCKED] === 0) process.exit(status & 255);
  // C's exit destroys globals of Node's that a starting worker uses.
  for (let count; (count = Atomics.load(words, Word.STARTING_WORKERS)) > 0;)
    if (Atomics.wait(words, Word.STARTING_WORKERS, count, 5000) === 'timed-out')
      break;
  return require('./system.cjs').exitAtOnce(status & 255);
}

/**
 * @param {number} status
 * @param {string} message
 * @returns {never}
 */
function fail(status, message) {
  lock();
  print(2, `${NAME}: ${message}\n`);
  exit(status);
}

module.exports = {
  exit,
  fail,
  hints,
  NAME,
  print,
  Status,
  warn
};
