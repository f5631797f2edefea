// The runner's own messages, and the end of the process.

'use strict';

const {toBytes} = require('./bytes.cjs');
const {lock, Word, words} = require('./shared.cjs');
const {system} = require('./system.cjs');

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
  const VECTOR_SIZE = 8;
  const bytes = Buffer.concat([Buffer.alloc(VECTOR_SIZE), toBytes(text)]);
  bytes.writeUInt32LE(VECTOR_SIZE, 0);
  bytes.writeUInt32LE(text.length, 4);
  system.transfer(descriptor, 1, 1, bytes, bytes.length, 0, 1, -1);
}

/** @param {string} message */
const warn = (message) => print(2, `${NAME}: warning: ${message}\n`);

/** Stops the other threads' system calls, and removes the private folder. */
function cleanUp() {
  lock();
  if (words[Word.SCRATCH_LENGTH]) require('./scratch.cjs').removeScratch();
}

/**
 * Ends every thread. Nothing unwinds through the program.
 * @param {number} status
 * @returns {never}
 */
function exit(status) {
  cleanUp();
  if (status !== 0)
    for (const hint of hints) print(2, `${NAME}: note: ${hint}\n`);
  return system.exitNow(status);
}

function exitByBrokenPipe() {
  cleanUp();
  system.raiseBrokenPipe();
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
  exitByBrokenPipe,
  fail,
  hints,
  NAME,
  print,
  Status,
  warn
};
