// The calls that work on an open file's contents.

'use strict';

const fs = require('node:fs');
const {FdFlag, fileOffset, FileType, refuse, Right, Whence} =
    require('./abi.cjs');
const {assign, fileOf, Trait} = require('./descriptors.cjs');
const {exitByBrokenPipe} = require('./exit.cjs');
const memory = require('./memory.cjs');
const {checked, system} = require('./system.cjs');

const AT_POSITION = -1;
const EFAULT = -14, EPIPE = -32;

/**
 * Reads or writes through an array of `iovec`, and returns how many bytes.
 * @param {number} descriptor
 * @param {boolean} writes
 * @param {number} vectors
 * @param {number} count
 * @param {number} offset
 */
function transfer(descriptor, writes, vectors, count, offset) {
  const file = fileOf(descriptor, writes ? Trait.WRITABLE : Trait.READABLE);
  if (file.type === FileType.DIRECTORY) refuse('EISDIR');
  const waits = file.flags & FdFlag.NONBLOCK ? 0 : 1;
  const result = file.inParallel((host) => {
    for (let bytes = memory.whole();; bytes = memory.whole()) {
      const length = system.transfer(
          host, Number(writes), waits, bytes, bytes.length, vectors >>> 0,
          count >>> 0, offset);
      if (length !== EFAULT || !memory.refresh()) return length;
    }
  });
  // The program's signal handlers are not the system's. So one that writes to
  // a pipe of its own making is trusted to look for the error.
  if (result === EPIPE && !file.is(Trait.OWN_PIPE)) exitByBrokenPipe();
  return checked(result);
}

/**
 * @typedef {(descriptor: number, vectors: number, count: number, result:
 * number) => void} Transfer
 */

/** @type {Transfer} */
const fd_read = (descriptor, vectors, count, result) => memory.set32(
    result, transfer(descriptor, false, vectors, count, AT_POSITION));

/** @type {Transfer} */
const fd_write = (descriptor, vectors, count, result) => memory.set32(
    result, transfer(descriptor, true, vectors, count, AT_POSITION));

/**
 * @typedef {(descriptor: number, vectors: number, count: number, offset:
 * bigint, result: number) => void} TransferAt
 */

/** @type {TransferAt} */
const fd_pread = (descriptor, vectors, count, offset, result) => memory.set32(
    result, transfer(descriptor, false, vectors, count, fileOffset(offset)));

/** @type {TransferAt} */
const fd_pwrite = (descriptor, vectors, count, offset, result) => memory.set32(
    result, transfer(descriptor, true, vectors, count, fileOffset(offset)));

/**
 * @type {(descriptor: number, offset: bigint, whence: number, result: number)
 *     => void}
 */
function fd_seek(descriptor, offset, whence, result) {
  const {host} = fileOf(descriptor), distance = Number(offset);
  if (whence >>> 0 > Whence.END || !Number.isSafeInteger(distance))
    refuse('EINVAL');
  memory.set64(result, BigInt(checked(system.seek(host, distance, whence))));
}

/** @type {(descriptor: number, result: number) => void} */
function fd_fdstat_get(descriptor, result) {
  const file = fileOf(descriptor);
  // wasi-libc reads the access mode from the rights, and takes a device that
  // cannot seek for a terminal.
  const canSeek =
      file.type !== FileType.STREAM && !system.isTerminal(file.host);
  const lacking = (file.is(Trait.READABLE) ? 0 : Right.READ | Right.READDIR) |
      (file.is(Trait.WRITABLE) ? 0 : Right.WRITE) |
      (canSeek ? 0 : Right.SEEK | Right.TELL);
  const status = memory.record(result, 24);
  status.setUint16(0, file.type, true);
  status.setUint16(2, file.flags, true);
  status.setBigUint64(8, BigInt(Right.ALL & ~lacking), true);
  status.setBigUint64(16, BigInt(Right.ALL), true);
}

/**
 * Returns the system's flags for opening a file.
 * @param {boolean} reads
 * @param {boolean} writes
 * @param {number} flags WASI's `fdflags`.
 */
function hostFlags(reads, writes, flags) {
  const c = fs.constants;
  return (!writes   ? c.O_RDONLY :
              reads ? c.O_RDWR :
                      c.O_WRONLY) |
      c.O_NOCTTY | (flags & FdFlag.APPEND ? c.O_APPEND : 0) |
      (flags & FdFlag.NONBLOCK ? c.O_NONBLOCK : 0) |
      (flags & FdFlag.DSYNC ? c.O_DSYNC : 0) |
      (flags & (FdFlag.SYNC | FdFlag.RSYNC) ? c.O_SYNC : 0);
}

/** @type {(descriptor: number, wanted: number) => void} */
function fd_fdstat_set_flags(descriptor, wanted) {
  // As on Linux, the others stay as the file was opened.
  const CHANGEABLE = FdFlag.APPEND | FdFlag.NONBLOCK;
  const file = fileOf(descriptor);
  const flags = file.flags & ~CHANGEABLE | wanted & CHANGEABLE;
  // The system ignores the access mode here.
  if (file.type !== FileType.DIRECTORY)
    checked(system.setFlags(file.host, hostFlags(true, false, flags)));
  file.setFlags(flags);
}

/** @param {number} descriptor */
function fd_close(descriptor) {
  fileOf(descriptor);
  assign(descriptor);
}

/** @type {(descriptor: number, target: number) => void} */
function fd_renumber(descriptor, target) {
  fileOf(target);
  assign(target, fileOf(descriptor));
  if (descriptor !== target) assign(descriptor);
}

/**
 * Makes `fd_sync` or `fd_datasync`.
 * @param {(host: number) => void} flush
 */
const synchronize = (flush) => (/** @type {number} */ descriptor) => {
  const file = fileOf(descriptor);
  if (file.type !== FileType.DIRECTORY) return file.inParallel(flush);
  // A folder's descriptor may only name it.
  const host = fs.openSync(file.link, 'r');
  try {
    flush(host);
  } finally {
    fs.closeSync(host);
  }
};

/** @type {(descriptor: number, size: bigint) => void} */
function fd_filestat_set_size(descriptor, size) {
  fs.ftruncateSync(fileOf(descriptor).host, fileOffset(size));
}

/** @type {(descriptor: number, offset: bigint, length: bigint) => void} */
function fd_allocate(descriptor, offset, length) {
  checked(system.allocate(
      fileOf(descriptor).host, fileOffset(offset), fileOffset(length)));
}

/**
 * Makes a call that fails for any descriptor that is open.
 * @param {string} code
 */
const refusing = (code) => (/** @type {number} */ descriptor) =>
    fileOf(descriptor) && refuse(code);

/** @param {number} descriptor */
function fd_advise(descriptor) {
  fileOf(descriptor);
}

/** @type {(descriptor: number, result: number) => void} */
const fd_tell = (descriptor, result) =>
    fd_seek(descriptor, 0n, Whence.CURRENT, result);
const fd_sync = synchronize(fs.fsyncSync);
const fd_datasync = synchronize(fs.fdatasyncSync);
const fd_fdstat_set_rights = refusing('ENOTSUP');
const sock_accept = refusing('ENOTSOCK');
const sock_recv = sock_accept, sock_send = sock_accept,
      sock_shutdown = sock_accept;

module.exports = {
  fd_advise,
  fd_allocate,
  fd_close,
  fd_datasync,
  fd_fdstat_get,
  fd_fdstat_set_flags,
  fd_fdstat_set_rights,
  fd_filestat_set_size,
  fd_pread,
  fd_pwrite,
  fd_read,
  fd_renumber,
  fd_seek,
  fd_sync,
  fd_tell,
  fd_write,
  hostFlags,
  sock_accept,
  sock_recv,
  sock_send,
  sock_shutdown,
};
