// Three system calls that Node offers only through `node:wasi`: `lseek`, `poll`
// and `exit`. They are made here on a memory of the runner's own, so nothing of
// the program's reaches that module.

'use strict';

const fs = require('node:fs');
const {ERRORS, EventType, FileType, refuse} = require('./abi.cjs');

process.removeAllListeners('warning');  // "WASI is an experimental feature"
const {WASI} = require('node:wasi');

const memory = new WebAssembly.Memory({initial: 1});
const view = new DataView(memory.buffer);

/** @type {Map<string, NodeJS.Dict<any>>} */
const known = new Map();

/**
 * Returns WASI's calls, for which `host` is descriptor 0.
 * @param {number} host
 * @param {string} use A descriptor's rights follow its type, which is read
 *     once.
 */
function callsOn(host, use) {
  const key = `${host} ${use}`;
  let calls = known.get(key);
  if (!calls) {
    const options = {
      version: 'preview1',
      stdin: host,
      stdout: host,
      stderr: host,
      returnOnExit: false
    };
    const wasi = new WASI(options);
    wasi.initialize({exports: {memory}});
    known.set(key, calls = wasi.wasiImport);
  }
  return calls;
}

/**
 * @param {number} host
 * @param {bigint} offset
 * @param {number} whence
 */
function seek(host, offset, whence) {
  const error = callsOn(host, 'seek').fd_seek(0, offset, whence, 0);
  return error ? refuse(`E${ERRORS[error]}`) : view.getBigUint64(0, true);
}

/**
 * @param {number} host
 * @param {number} event
 * @param {number} milliseconds
 */
function poll(host, event, milliseconds) {
  const SUBSCRIPTION = 48, EVENTS = 2 * SUBSCRIPTION, COUNT = 256, HANGUP = 1;
  new Uint8Array(memory.buffer).fill(0, 0, COUNT);
  view.setUint8(8, event);
  view.setBigUint64(
      SUBSCRIPTION + 24, BigInt(Math.ceil(milliseconds * 1e6)), true);
  const error = callsOn(host, `poll ${event}`).poll_oneoff(0, EVENTS, 2, COUNT);
  // What cannot be polled, such as /dev/null, never blocks.
  if (error) return {ready: true, hangup: false};
  return {
    ready: view.getUint8(EVENTS + 10) === event,
    hangup: (view.getUint16(EVENTS + 24, true) & HANGUP) !== 0,
  };
}

/**
 * Waits until a file can be read or written, for about this long at most.
 * @param {import('./descriptors.cjs').OpenFile} file
 * @param {number} event
 * @param {number} milliseconds
 */
function readiness(file, event, milliseconds) {
  if (file.type !== FileType.STREAM && file.type !== FileType.CHARACTER_DEVICE)
    return {ready: true, hangup: false};
  // Polling makes a file non-blocking for every process that shares it. Shells
  // share terminals and the writing ends of pipes, so those are opened again.
  let own;
  if (file.type === FileType.CHARACTER_DEVICE || event === EventType.WRITE) {
    const {O_NOCTTY, O_NONBLOCK, O_RDONLY, O_WRONLY} = fs.constants;
    const access = event === EventType.READ ? O_RDONLY : O_WRONLY;
    try {
      own = fs.openSync(file.link, access | O_NONBLOCK | O_NOCTTY);
    } catch {
      // A socket cannot be, nor another user's terminal.
    }
  }
  try {
    // If its timer is already due, Node does not look at the file. So a busy
    // machine gets a second look.
    const result = poll(own ?? file.host, event, Math.max(milliseconds, 2));
    return result.ready ? result : poll(own ?? file.host, event, 2);
  } finally {
    if (own !== undefined) fs.closeSync(own);
  }
}

/**
 * Ends the process from any thread, without waiting for the others.
 * @param {number} status
 * @returns {never}
 */
function exitAtOnce(status) {
  callsOn(2, 'exit').proc_exit(status);
  throw new Error('the process did not end');
}

module.exports = {
  exitAtOnce,
  readiness,
  seek
};
