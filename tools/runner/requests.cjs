// Answers what StackVM's runtime asks beyond WASI. runtime/Host/Host.h gives
// the number, the arguments and the result of each request.

'use strict';

const fs = require('node:fs');
const {errorNumber, Host, refuse} = require('./abi.cjs');
const {toBytes} = require('./bytes.cjs');
const {adopt, assign, fileOf, freeDescriptor, O_PATH, Trait} =
    require('./descriptors.cjs');
const memory = require('./memory.cjs');
const {environmentValue} = require('./settings.cjs');
const {Word, words} = require('./shared.cjs');
const {checked, system} = require('./system.cjs');

/**
 * @type {(descriptor: number, path: number, follow?: boolean) =>
 *     ReturnType<typeof import('./lookup.cjs').find>}
 */
function findNamed(descriptor, path, follow = true) {
  const name = path ? memory.getTerminatedPath(path) : '.';
  const from =
      fileOf(name.startsWith('/') ? Host.WORKING_DIRECTORY : descriptor);
  return require('./lookup.cjs').find({from, name}, follow);
}

/** @param {number} address */
function pipe(address) {
  const result = memory.record(address, 8), ends = new Int32Array(2);
  const first = freeDescriptor(), second = freeDescriptor(first + 1);
  checked(system.makePipe(ends));
  result.setInt32(
      0, assign(first, adopt(ends[0], Trait.OWN_PIPE | Trait.READABLE)), true);
  result.setInt32(
      4, assign(second, adopt(ends[1], Trait.OWN_PIPE | Trait.WRITABLE)), true);
}

/** @type {(descriptor: number, operation: number) => number} */
const lockFile = (descriptor, operation) => checked(
    fileOf(descriptor).inParallel((host) => system.lockFile(host, operation)));

/**
 * @type {(descriptor: number, sets: number, waits: number, address: number) =>
 *     void}
 */
function lockRange(descriptor, sets, waits, address) {
  const lock = new BigInt64Array(5), bytes = new Uint8Array(lock.buffer);
  bytes.set(memory.slice(address, bytes.length));
  checked(fileOf(descriptor)
              .inParallel((host) => system.lockRange(host, sets, waits, lock)));
  memory.slice(address, bytes.length).set(bytes);
}

/** @param {number} mask */
function umask(mask) {
  const earlier = words[Word.UMASK];
  if (mask !== -1) words[Word.UMASK] = mask & 0o777;
  return earlier;
}

/**
 * @type {(descriptor: number, path: number, follow: number, mode: number) =>
 *     void}
 */
function changeMode(descriptor, path, follow, mode) {
  if (!path) {
    const file = fileOf(descriptor);
    if (!require('./status.cjs').isChangeable(file)) refuse('EPERM');
    return fs.chmodSync(file.link, mode & 0o7777);
  }
  const {standing, host, status} = findNamed(descriptor, path, follow !== 0);
  if (standing !== 'granted') refuse('EPERM');
  if (status.isSymbolicLink()) refuse('ENOTSUP');
  fs.chmodSync(host, mode & 0o7777);
}

/** @param {number} address */
function lastOwnership(address) {
  const status = require('./status.cjs').last.status ?? refuse('EINVAL');
  [status.mode & 0o7777n, status.uid, status.gid, status.isFIFO()].forEach(
      (value, index) => memory.set32(address + 4 * index, Number(value)));
  memory.set64(address + 16, status.blocks);
}

/** @type {(descriptor: number, path: number, mode: number) => void} */
function access(descriptor, path, mode) {
  const {standing, host} = findNamed(descriptor, path);
  if (mode & ~7) refuse('EINVAL');
  if (standing === 'passage' && mode & fs.constants.W_OK) refuse('EACCES');
  fs.accessSync(host, mode);
}

/** @type {(descriptor: number, path: number) => void} */
function changeFolder(descriptor, path) {
  const {standing, host, status} = findNamed(descriptor, path);
  if (!status.isDirectory() || standing === 'descriptor') refuse('ENOTDIR');
  fs.accessSync(host, fs.constants.X_OK);
  const traits = Trait.READABLE | (standing === 'granted' ? Trait.GRANTED : 0);
  assign(Host.WORKING_DIRECTORY, adopt(fs.openSync(host, O_PATH), traits));
}

/**
 * @type {(descriptor: number, path: number, buffer: number, size: number) =>
 *     number}
 */
function realPath(descriptor, path, buffer, size) {
  const real = findNamed(descriptor, path).path;
  if (real.length >= size >>> 0) refuse('ERANGE');
  return memory.setText(buffer, size, `${real}\0`) - 1;
}

/** @type {(descriptor: number, path: number, address: number) => void} */
function fileSystem(descriptor, path, address) {
  const host =
      path ? findNamed(descriptor, path).host : fileOf(descriptor).link;
  const {bsize, blocks, bfree, bavail, files, ffree} =
      fs.statfsSync(host, {bigint: true});
  [bsize, blocks, bfree, bavail, files, ffree].forEach(
      (value, index) => memory.set64(address + 8 * index, value));
}

/**
 * The zones' rules are the only files that a program can read without a grant.
 * @type {(address: number, buffer: number, size: number) => number}
 */
function timeZone(address, buffer, size) {
  const name = address ? memory.getTerminatedPath(address) : undefined;
  if (name?.startsWith('/') || name?.includes('..')) refuse('ENOENT');
  const folder = environmentValue('TZDIR') || '/usr/share/zoneinfo';
  const rules = fs.readFileSync(
      toBytes(name === undefined ? '/etc/localtime' : `${folder}/${name}`),
      'latin1');
  if (!rules.startsWith('TZif')) refuse('ENOENT');
  memory.setText(buffer, size, rules);
  return rules.length;
}

/** @type {((a: number, b: number, c: number, d: number) => number | void)[]} */
const REQUESTS = [
  () => 0,
  (descriptor, lowest) => assign(freeDescriptor(lowest), fileOf(descriptor)),
  (descriptor, target) => assign(target, fileOf(descriptor)),
  pipe,
  umask,
  () => process.getuid?.(),
  () => process.getgid?.(),
  () => process.pid,
  (mode) => require('./paths.cjs').setCreationMode(mode),
  changeMode,
  lastOwnership,
  access,
  changeFolder,
  realPath,
  fileSystem,
  () => require('node:os').availableParallelism(),
  timeZone,
  lockFile,
  lockRange,
];

/** @param {number} address Of a `Message` of runtime/Host/Request.c. */
function answer(address) {
  const message = memory.record(address, 28);
  const field = (/** @type {number} */ index) =>
      message.getInt32(4 * index, true);
  try {
    const request = REQUESTS[field(2)] ?? refuse('ENOSYS');
    message.setInt32(
        4, request(field(3), field(4), field(5), field(6)) ?? 0, true);
    message.setInt32(0, 0, true);
  } catch (error) {
    message.setInt32(0, errorNumber(error), true);
  }
}

module.exports = {answer};
