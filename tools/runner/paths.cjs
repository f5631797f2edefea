// The calls that open, make, move and remove files by name.

'use strict';

const fs = require('node:fs');
const {FdFlag, FOLLOW_LINKS, OpenFlag, refuse, Right} = require('./abi.cjs');
const {readLink, toBytes} = require('./bytes.cjs');
const {adopt, freeDescriptor, install, O_PATH, Trait} =
    require('./descriptors.cjs');
const {hostFlags} = require('./io.cjs');
const {find, findEntry, requestAt, walk} = require('./lookup.cjs');
const memory = require('./memory.cjs');
const {unlocked, Word, words} = require('./shared.cjs');

/**
 * The mode that this thread's runtime gave for its next call.
 * @type {number | undefined}
 */
let nextMode;

/** @param {number} mode Negative for none. */
function setCreationMode(mode) {
  nextMode = mode < 0 ? undefined : mode & 0o7777;
}

/** @param {number} otherwise */
function takeCreationMode(otherwise) {
  const mode = nextMode ?? otherwise;
  nextMode = undefined;
  return mode & ~words[Word.UMASK];
}

/**
 * Opening a pipe waits for its other end, and meanwhile other threads could
 * change the path. So the pipe is pinned first.
 * @param {Buffer} path
 * @param {number} flags
 */
function openPipe(path, flags) {
  const pinned = fs.openSync(path, O_PATH);
  try {
    return unlocked(() => fs.openSync(`/proc/self/fd/${pinned}`, flags));
  } finally {
    fs.closeSync(pinned);
  }
}

/**
 * @param {import('./lookup.cjs').Request} request
 * @param {{follow: boolean, how: number, rights: number, flags: number, mode:
 *     number}} options
 */
function open(request, {follow, how, rights, flags, mode}) {
  const {O_CREAT, O_EXCL, O_NOFOLLOW, O_TRUNC} = fs.constants;
  const creates = (how & OpenFlag.CREATE) !== 0;
  const exclusive = creates && (how & OpenFlag.EXCLUSIVE) !== 0;
  if (creates && how & OpenFlag.DIRECTORY) refuse('EINVAL');
  const {standing, host, status, file} =
      walk(request, {follow: follow && !exclusive, creates});
  if (!status && !(creates && standing === 'granted'))
    refuse(creates ? 'EACCES' : 'ENOENT');
  if (status && exclusive) refuse('EEXIST');
  if (status?.isSymbolicLink())
    refuse(how & OpenFlag.DIRECTORY ? 'ENOTDIR' : 'ELOOP');
  if (how & OpenFlag.DIRECTORY && !status?.isDirectory()) refuse('ENOTDIR');
  if (file) return file;

  // Some libraries ask for every right to a folder.
  const writes = (rights & Right.WRITE) !== 0 && !(how & OpenFlag.DIRECTORY);
  const reads = (rights & (Right.READ | Right.READDIR)) !== 0 || !writes;
  const traits = (reads ? Trait.READABLE : 0) | (writes ? Trait.WRITABLE : 0) |
      (standing === 'granted' ? Trait.GRANTED : 0);
  const access = hostFlags(reads, writes, flags);
  if (status?.isDirectory() && (writes || creates || how & OpenFlag.TRUNCATE))
    refuse('EISDIR');
  if (standing === 'passage')
    return adopt(fs.openSync(host, O_PATH), traits, flags);
  if (status?.isFIFO()) return adopt(openPipe(host, access), traits, flags);
  const all = access | (standing === 'descriptor' ? 0 : O_NOFOLLOW) |
      (creates ? O_CREAT : 0) | (exclusive ? O_EXCL : 0) |
      (how & OpenFlag.TRUNCATE ? O_TRUNC : 0);
  return adopt(fs.openSync(host, all, mode), traits, flags);
}

/**
 * @type {(from: number, lookup: number, address: number, length: number, how:
 *     number, rights: bigint, inherited: bigint, flags: number, result: number)
 *     => void}
 */
function path_open(
    from, lookup, address, length, how, rights, _inherited, flags, result) {
  const mode = takeCreationMode(0o666);
  // No file is made or emptied by a call that cannot return it.
  memory.get32(result);
  freeDescriptor();
  const file = open(requestAt(from, address, length), {
    follow: (lookup & FOLLOW_LINKS) !== 0,
    how,
    rights: Number(BigInt.asUintN(30, rights)),
    flags: flags & (2 * FdFlag.SYNC - 1),
    mode,
  });
  memory.set32(result, install(file));
}

/**
 * @typedef {(from: number, address: number, length: number) => void} PathCall
 */

/** @type {PathCall} */
function path_create_directory(from, address, length) {
  const mode = takeCreationMode(0o777);
  fs.mkdirSync(findEntry(requestAt(from, address, length), 'make'), mode);
}

/** @type {PathCall} */
function path_remove_directory(from, address, length) {
  fs.rmdirSync(findEntry(requestAt(from, address, length), 'remove'));
}

/** @type {PathCall} */
function path_unlink_file(from, address, length) {
  fs.unlinkSync(findEntry(requestAt(from, address, length), 'remove'));
}

/**
 * @type {(from: number, address: number, length: number, to: number,
 *     newAddress: number, newLength: number) => void}
 */
function path_rename(from, address, length, to, newAddress, newLength) {
  fs.renameSync(
      findEntry(requestAt(from, address, length), 'remove'),
      findEntry(requestAt(to, newAddress, newLength), 'replace'));
}

/**
 * @type {(from: number, lookup: number, address: number, length: number, to:
 *     number, newAddress: number, newLength: number) => void}
 */
function path_link(from, lookup, address, length, to, newAddress, newLength) {
  const {standing, host} =
      find(requestAt(from, address, length), (lookup & FOLLOW_LINKS) !== 0);
  if (standing !== 'granted') refuse('EPERM');
  fs.linkSync(host, findEntry(requestAt(to, newAddress, newLength), 'make'));
}

/**
 * A link may hold any text, since following it is what is checked.
 * @type {(target: number, targetLength: number, from: number, address: number,
 *     length: number) => void}
 */
function path_symlink(target, targetLength, from, address, length) {
  fs.symlinkSync(
      toBytes(memory.getPath(target, targetLength)),
      findEntry(requestAt(from, address, length), 'make'));
}

/**
 * @type {(from: number, address: number, length: number, buffer: number, room:
 *     number, result: number) => void}
 */
function path_readlink(from, address, length, buffer, room, result) {
  const {host, status} = find(requestAt(from, address, length), false);
  if (!status.isSymbolicLink()) refuse('EINVAL');
  memory.set32(
      result, memory.setText(buffer, room, readLink(host.toString('latin1'))));
}

module.exports = {
  path_create_directory,
  path_link,
  path_open,
  path_readlink,
  path_remove_directory,
  path_rename,
  path_symlink,
  path_unlink_file,
  setCreationMode,
};
