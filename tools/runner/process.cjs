// What a program is started with, and its own end.

'use strict';

const fs = require('node:fs');
const {Host, refuse} = require('./abi.cjs');
const {fromUnicode, processStrings} = require('./bytes.cjs');
const {fileOf} = require('./descriptors.cjs');
const {exit, fail, Status} = require('./exit.cjs');
const memory = require('./memory.cjs');
const {realFolder, settings} = require('./settings.cjs');

/** stackvm-run puts this before a variable that Node is not to see. */
const HIDDEN = /^STACKVM_HIDDEN_/;

/** @type {string[] | undefined} */
let variables;

/** @param {string} entry */
function forProgram(entry) {
  if (!entry.startsWith('TMPDIR=')) return entry.replace(HIDDEN, '');
  const folder = realFolder(entry.slice('TMPDIR='.length));
  return folder && require('./view.cjs').isGranted(folder) ? entry :
                                                             'TMPDIR=/tmp';
}

const environment = () => variables ??=
    processStrings('environ').map(forProgram);

/**
 * Makes `args_sizes_get` or `environ_sizes_get`.
 * @param {() => string[]} list
 * @returns {(count: number, size: number) => void}
 */
const measuring = (list) => (count, size) => {
  memory.set32(count, list().length);
  memory.set32(size, list().reduce((sum, text) => sum + text.length + 1, 0));
};

/**
 * Makes `args_get` or `environ_get`.
 * @param {() => string[]} list
 * @returns {(pointers: number, address: number) => void}
 */
const copying = (list) => (pointers, address) => {
  list().forEach((text, index) => {
    memory.set32(pointers + 4 * index, address);
    address += memory.setText(address, text.length + 1, `${text}\0`);
  });
};

/**
 * wasi-libc matches a folder's name as text, so the name must be plain.
 * @param {number} descriptor
 */
function preopenName(descriptor) {
  const name = fileOf(descriptor).preopen ?? refuse('EBADF');
  return name === '.' ? name : require('node:path').resolve(name);
}

/** @type {(descriptor: number, result: number) => void} */
function fd_prestat_get(descriptor, result) {
  const DIRECTORY = 0;
  memory.set32(result + 4, preopenName(descriptor).length);
  memory.set32(result, DIRECTORY);
}

/** @type {(descriptor: number, address: number, room: number) => void} */
function fd_prestat_dir_name(descriptor, address, room) {
  if (descriptor === Host.REQUEST_CHANNEL)
    return require('./requests.cjs').answer(address);
  const name = preopenName(descriptor);
  if (memory.setText(address, room, name) < name.length) refuse('ENAMETOOLONG');
}

/** @param {number} status */
function proc_exit(status) {
  if (settings.invoke === undefined)
    exit(status);
  else
    fail(
        status & 255 || Status.FAILURE,
        `'${fromUnicode(settings.invoke)}' exited instead of returning`);
}

/** @type {number | undefined} */
let randomDevice;

/** @type {(address: number, length: number) => void} */
function random_get(address, length) {
  // Loading Node's cryptography takes longer than most programs run.
  randomDevice ??= fs.openSync('/dev/urandom', 'r');
  for (let rest = memory.slice(address, length); rest.length > 0;)
    rest =
        rest.subarray(fs.readvSync(randomDevice, [rest.subarray(0, 1 << 24)]));
}

const args_get = copying(() => settings.args);
const args_sizes_get = measuring(() => settings.args);
const environ_get = copying(environment);
const environ_sizes_get = measuring(environment);
const proc_raise = () => refuse('ENOSYS');

module.exports = {
  args_get,
  args_sizes_get,
  environ_get,
  environ_sizes_get,
  fd_prestat_dir_name,
  fd_prestat_get,
  proc_exit,
  proc_raise,
  random_get,
};
