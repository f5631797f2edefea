// The numbers of WASI preview 1, and of runtime/Host/Host.h.

'use strict';

/** An error's number is its place in this list. */
const ERRORS =
    `SUCCESS 2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF
    BADMSG BUSY CANCELED CHILD CONNABORTED CONNREFUSED CONNRESET DEADLK
    DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR
    INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN
    NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG
    NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP
    NOTTY NXIO OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE
    ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV NOTCAPABLE`.split(/\s+/);

const FileType = {
  UNKNOWN: 0,
  BLOCK_DEVICE: 1,
  CHARACTER_DEVICE: 2,
  DIRECTORY: 3,
  REGULAR: 4,
  STREAM: 6,
  LINK: 7
};
const FdFlag = {
  APPEND: 1,
  DSYNC: 2,
  NONBLOCK: 4,
  RSYNC: 8,
  SYNC: 16
};
const OpenFlag = {
  CREATE: 1,
  DIRECTORY: 2,
  EXCLUSIVE: 4,
  TRUNCATE: 8
};
const Right = {
  READ: 1 << 1,
  SEEK: 1 << 2,
  TELL: 1 << 5,
  WRITE: 1 << 6,
  READDIR: 1 << 14,
  ALL: (1 << 30) - 1
};
const Whence = {
  SET: 0,
  CURRENT: 1,
  END: 2
};
const EventType = {
  CLOCK: 0,
  READ: 1,
  WRITE: 2
};
const FOLLOW_LINKS = 1;

/** Descriptors that only StackVM's runtime knows. */
const Host = {
  WORKING_DIRECTORY: 0x7ffffff0,
  REQUEST_CHANNEL: 0x7ffffff1
};

/** A system call's failure. Unlike an `Error`, it records no backtrace. */
class Refusal {
  /** @param {string} code As Node names errors, such as `ENOENT`. */
  constructor(code) {
    this.code = code;
  }
}

/**
 * @param {string} code
 * @returns {never}
 */
function refuse(code) {
  throw new Refusal(code);
}

/**
 * Returns the name of a refusal, ours or the system's, and throws all else.
 * @param {unknown} error
 */
function errorCode(error) {
  if (error instanceof Refusal) return error.code;
  const {code, syscall} = /** @type {NodeJS.ErrnoException} */ (error);
  if (code && syscall) return code;
  throw error;
}

/** @param {unknown} error */
function errorNumber(error) {
  const number = ERRORS.indexOf(errorCode(error).slice(1));
  return number < 0 ? ERRORS.indexOf('IO') : number;
}

/** @param {import('node:fs').Stats | import('node:fs').BigIntStats} status */
function fileType(status) {
  if (status.isFile()) return FileType.REGULAR;
  if (status.isDirectory()) return FileType.DIRECTORY;
  if (status.isSymbolicLink()) return FileType.LINK;
  if (status.isCharacterDevice()) return FileType.CHARACTER_DEVICE;
  if (status.isBlockDevice()) return FileType.BLOCK_DEVICE;
  // WASI has no type for a pipe.
  return FileType.STREAM;
}

/**
 * Checks an offset or a length, which Node takes as a number.
 * @param {bigint} value
 */
function fileOffset(value) {
  if (value < 0n) refuse('EINVAL');
  if (value > Number.MAX_SAFE_INTEGER) refuse('EFBIG');
  return Number(value);
}

module.exports = {
  errorCode,
  errorNumber,
  ERRORS,
  EventType,
  FdFlag,
  fileOffset,
  FileType,
  fileType,
  FOLLOW_LINKS,
  Host,
  OpenFlag,
  refuse,
  Right,
  Whence,
};
