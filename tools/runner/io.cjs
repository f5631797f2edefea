// The calls that work on an open file's contents.

'use strict';

const fs = require('node:fs');
const {
  errorCode,
  EventType,
  FdFlag,
  fileOffset,
  FileType,
  refuse,
  Right,
  Whence
} = require('./abi.cjs');
const {assign, fileOf, Trait} = require('./descriptors.cjs');
const memory = require('./memory.cjs');
const {blocking} = require('./shared.cjs');

/** @typedef {import('./descriptors.cjs').OpenFile} OpenFile */

/** Linux moves no more than this in one call. */
const MAX_TRANSFER = 0x7ffff000;
const MAX_VECTORS = 1024;
/** The position after an append, which is looked up only if it is needed. */
const AT_END = -1;

/**
 * Returns the buffers of an array of `iovec`, without the empty ones.
 * @param {number} address
 * @param {number} count
 */
function buffersAt(address, count) {
  if (count >>> 0 > MAX_VECTORS) refuse('EINVAL');
  /** @type {Uint8Array[]} */
  const buffers = [];
  for (let room = MAX_TRANSFER; count > 0; count--, address += 8) {
    const length = Math.min(memory.get32(address + 4), room);
    if (length > 0) buffers.push(memory.slice(memory.get32(address), length));
    room -= length;
  }
  return buffers;
}

/** @param {OpenFile} file */
function positionOf(file) {
  if (file.position === AT_END) file.position = fs.fstatSync(file.host).size;
  return file.position;
}

/**
 * Runs `action` while other threads go on, and may even close the descriptor.
 * @template T
 * @param {OpenFile} file
 * @param {() => T} action
 */
function inParallel(file, action) {
  file.retain();
  try {
    return blocking(action);
  } finally {
    file.release();
  }
}

/**
 * Reads or writes a pipe, a device or an inherited file. The call blocks or not
 * as the program asked, whatever mode another process has put the file in.
 * @param {OpenFile} file
 * @param {number} event
 * @param {Uint8Array[]} buffers
 */
function transferStream(file, event, buffers) {
  if (file.is(Trait.PIPE))
    return require('./pipes.cjs').transferPipe(file, event, buffers);
  const transfer = event === EventType.READ ? fs.readvSync : fs.writevSync;
  const waits = !(file.flags & FdFlag.NONBLOCK);
  const isReady = (/** @type {number} */ milliseconds) =>
      require('./system.cjs').readiness(file, event, milliseconds).ready;
  // The program's own files are in the mode that it asked for.
  if (!waits && file.is(Trait.INHERITED)) {
    if (!isReady(0)) refuse('EAGAIN');
    // A pipe that is ready has room for a page.
    if (event === EventType.WRITE && file.type === FileType.STREAM)
      buffers = [buffers[0].subarray(0, 4096)];
  }
  return inParallel(file, () => {
    for (;;) {
      try {
        return transfer(file.host, buffers);
      } catch (error) {
        const code = errorCode(error);
        if (code === 'EAGAIN' && waits)
          isReady(1000);
        else if (code !== 'EINTR')
          throw error;
      }
    }
  });
}

/**
 * Returns what is left of `buffers` after `count` bytes.
 * @param {Uint8Array[]} buffers
 * @param {number} count
 */
function after(buffers, count) {
  return buffers.flatMap((buffer) => {
    const rest = buffer.subarray(count);
    count -= buffer.length - rest.length;
    return rest.length ? [rest] : [];
  });
}

/**
 * @type {(descriptor: number, vectors: number, count: number, result: number)
 *     => void}
 */
function fd_read(descriptor, vectors, count, result) {
  const file = fileOf(descriptor, Trait.READABLE);
  const buffers = buffersAt(vectors, count);
  let length = 0;
  if (file.type === FileType.DIRECTORY) refuse('EISDIR');
  if (buffers.length > 0 && file.is(Trait.POSITIONED)) {
    length = fs.readvSync(file.host, buffers, positionOf(file));
    file.position += length;
  } else if (buffers.length > 0) {
    length = transferStream(file, EventType.READ, buffers);
  }
  memory.set32(result, length);
}

/** @type {typeof fd_read} */
function fd_write(descriptor, vectors, count, result) {
  const file = fileOf(descriptor, Trait.WRITABLE);
  let buffers = buffersAt(vectors, count), length = 0;
  if (buffers.length > 0 && file.is(Trait.POSITIONED)) {
    const appends = file.flags & FdFlag.APPEND;
    length = fs.writevSync(
        file.host, buffers, appends ? undefined : positionOf(file));
    file.position = appends ? AT_END : file.position + length;
  } else {
    // A blocking write takes everything, as it does natively.
    while (buffers.length > 0) {
      const part = transferStream(file, EventType.WRITE, buffers);
      length += part;
      if (file.flags & FdFlag.NONBLOCK || file.type === FileType.REGULAR) break;
      buffers = after(buffers, part);
    }
  }
  memory.set32(result, length);
}

/**
 * Makes `fd_pread` or `fd_pwrite`.
 * @param {typeof fs.readvSync} transfer
 * @param {number} trait
 * @returns {(descriptor: number, vectors: number, count: number, offset:
 *     bigint, result: number) => void}
 */
const atOffset = (transfer, trait) =>
    (descriptor, vectors, count, offset, result) => {
      const file = fileOf(descriptor, trait);
      if (file.type === FileType.STREAM) refuse('ESPIPE');
      if (file.type === FileType.DIRECTORY) refuse('EISDIR');
      const buffers = buffersAt(vectors, count), position = fileOffset(offset);
      memory.set32(
          result,
          buffers.length &&
              inParallel(file, () => transfer(file.host, buffers, position)));
    };

/** @param {OpenFile} file */
function isTerminal(file) {
  // This spares loading Node's streams for /dev/null and its kin.
  const MEMORY_DEVICES = 1;
  return file.type === FileType.CHARACTER_DEVICE &&
      fs.fstatSync(file.host).rdev >> 8 !== MEMORY_DEVICES &&
      require('node:tty').isatty(file.host);
}

/** @param {OpenFile} file */
const canSeek = (file) => file.type !== FileType.STREAM && !isTerminal(file);

/**
 * @type {(descriptor: number, offset: bigint, whence: number, result: number)
 *     => void}
 */
function fd_seek(descriptor, offset, whence, result) {
  const file = fileOf(descriptor);
  if (whence >>> 0 > Whence.END) refuse('EINVAL');
  if (!canSeek(file)) refuse('ESPIPE');
  if (file.is(Trait.POSITIONED)) {
    const origin = whence === Whence.SET ? 0 :
        whence === Whence.END            ? fs.fstatSync(file.host).size :
                                           positionOf(file);
    file.position = fileOffset(BigInt(origin) + offset);
    memory.set64(result, BigInt(file.position));
  } else if (
      file.type === FileType.REGULAR || file.type === FileType.BLOCK_DEVICE) {
    memory.set64(
        result, require('./system.cjs').seek(file.host, offset, whence));
  } else {
    memory.set64(result, 0n);
  }
}

/** @type {(descriptor: number, result: number) => void} */
function fd_fdstat_get(descriptor, result) {
  const file = fileOf(descriptor);
  // wasi-libc reads the access mode from the rights, and takes a device that
  // cannot seek for a terminal.
  const lacking = (file.is(Trait.READABLE) ? 0 : Right.READ | Right.READDIR) |
      (file.is(Trait.WRITABLE) ? 0 : Right.WRITE) |
      (canSeek(file) ? 0 : Right.SEEK | Right.TELL);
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
  if ((flags ^ file.flags) & FdFlag.APPEND && file.type === FileType.REGULAR) {
    if (file.is(Trait.POSITIONED)) {
      // Node has no `fcntl`, so the file is opened again.
      const earlier = file.host;
      file.host = fs.openSync(
          file.link,
          hostFlags(file.is(Trait.READABLE), file.is(Trait.WRITABLE), flags));
      fs.closeSync(earlier);
    } else if (flags & FdFlag.APPEND) {
      require('./system.cjs').seek(file.host, 0n, Whence.END);
    } else {
      refuse('ENOTSUP');
    }
  }
  file.flags = flags;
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
  if (file.type === FileType.STREAM) refuse('EINVAL');
  if (file.type !== FileType.DIRECTORY)
    return inParallel(file, () => flush(file.host));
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
  const file = fileOf(descriptor);
  if (file.type !== FileType.REGULAR) refuse('EINVAL');
  if (file.is(Trait.POSITIONED)) positionOf(file);
  fs.ftruncateSync(file.host, fileOffset(size));
}

/** @type {(descriptor: number, offset: bigint, length: bigint) => void} */
function fd_allocate(descriptor, offset, length) {
  const file = fileOf(descriptor, Trait.WRITABLE);
  if (file.type === FileType.STREAM) refuse('ESPIPE');
  if (length === 0n) refuse('EINVAL');
  if (fileOffset(offset) + fileOffset(length) > fs.fstatSync(file.host).size)
    fd_filestat_set_size(descriptor, offset + length);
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
const fd_pread = atOffset(fs.readvSync, Trait.READABLE);
const fd_pwrite = atOffset(fs.writevSync, Trait.WRITABLE);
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
