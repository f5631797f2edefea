// A worker runs one thread of the program after another.

'use strict';

const {workerData} = require('node:worker_threads');

// Other files read the settings as they are loaded.
Object.assign(require('./settings.cjs').settings, workerData.settings);

const {instantiate} = require('./instance.cjs');
const {Word, words} = require('./shared.cjs');
const {nextJob} = require('./threads.cjs');

/** @type {import('./load.cjs').Program} */
const program = workerData.program;
/** @type {import('./threads.cjs').Job} */
let job = workerData.job;

Atomics.sub(words, Word.STARTING_WORKERS, 1);
Atomics.notify(words, Word.STARTING_WORKERS);
try {
  for (;; job = nextJob()) {
    const start = instantiate(program).wasi_thread_start;
    if (typeof start !== 'function')
      throw new Error(`no function named 'wasi_thread_start' is exported`);
    start(job.id, job.argument);
  }
} catch (error) {
  require('./failure.cjs').reportFailure(program, error, job);
}
