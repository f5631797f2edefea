// Finds what a path of the program's names, within view.cjs.
//
// The system is never left to follow a link or a "..". A path is walked here a
// name at a time, each step must exist in the program's view, and the system is
// then given a path that has no link before its last name.

'use strict';

const fs = require('node:fs');
const {dirname} = require('node:path');
const {FileType, refuse} = require('./abi.cjs');
const {readLink, toBytes} = require('./bytes.cjs');
const {fileOf, isOpen} = require('./descriptors.cjs');
const {hints} = require('./exit.cjs');
const memory = require('./memory.cjs');
const {settings} = require('./settings.cjs');
const view = require('./view.cjs');

/**
 * @typedef {object} Request A path, and where it starts if it is relative.
 * @property {import('./descriptors.cjs').OpenFile} from
 * @property {string} name
 *
 * @typedef {object} Found
 * @property {string} path Canonical, in the program's view.
 * @property {import('./view.cjs').Standing | 'descriptor'} standing
 * @property {Buffer} host The path for the system.
 * @property {fs.BigIntStats} [status] Absent if nothing has the last name.
 * @property {import('./descriptors.cjs').OpenFile} [file] If it is a descriptor
 * of the program's.
 */

const STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

/**
 * Reads the path of a system call.
 * @type {(descriptor: number, address: number, length: number) => Request}
 */
function requestAt(descriptor, address, length) {
  const from = fileOf(descriptor), name = memory.getPath(address, length);
  if (from.preopen === undefined) return {from, name};
  return require('./foreign-paths.cjs').restorePath(from, name, address);
}

/**
 * Returns the path that an open folder has now.
 * @param {import('./descriptors.cjs').OpenFile} folder
 * @param {string} [name] A path from there. One that leaves at once works even
 *     if the folder is gone.
 */
function pathOf(folder, name = '') {
  if (folder.type !== FileType.DIRECTORY) refuse('ENOTDIR');
  const host = readLink(folder.link);
  if (host.endsWith(' (deleted)') && !/^(\.\/+)*\.\.(\/|$)/.test(name) &&
      fs.fstatSync(folder.host).nlink === 0)
    refuse('ENOENT');
  return view.fromHost(host);
}

/**
 * Returns what a name such as /dev/stdin or /dev/fd/5 stands for.
 * @param {string} path
 * @returns {Found | undefined}
 */
function describeDescriptor(path) {
  const digits = /^\/(?:dev|proc\/self)\/fd\/(\d{1,9})$/.exec(path)?.[1];
  const number = digits ? Number(digits) : STREAMS.indexOf(path);
  if (number < 0) return undefined;
  // A shell hands over `<(command)` as an argument of this form.
  const isInherited = number >= STREAMS.length && settings.args.includes(path);
  const file = !isInherited && isOpen(number) ? fileOf(number) : undefined;
  const link = isInherited ? path : file?.link ?? '';
  const status = link ?
      fs.statSync(link, {bigint: true, throwIfNoEntry: false}) :
      undefined;
  return {
    path,
    standing: status ? 'descriptor' : 'hidden',
    host: toBytes(link),
    status,
    file
  };
}

/**
 * Returns what is at a canonical path, without following a link there.
 * @param {string} path
 * @returns {Found}
 */
function describe(path) {
  const descriptor = describeDescriptor(path);
  if (descriptor) return descriptor;
  const standing = view.standingOf(path), host = toBytes(view.toHost(path));
  const status = standing === 'hidden' ?
      undefined :
      fs.lstatSync(host, {bigint: true, throwIfNoEntry: false});
  return {path, standing, host, status};
}

/**
 * Notes the likely cause of a failure: the user named a file that is hidden.
 * @param {string} name
 */
function explainAbsence(name) {
  if (settings.args.includes(name, 1) &&
      (fs.existsSync(toBytes(name)) ||
       !name.startsWith(view.TEMPORARY) &&
           fs.existsSync(toBytes(dirname(name)))))
    hints.add(`'${
        name}' is outside the folders that the program may use; add its folder with --dir`);
}

/**
 * @param {Request} request
 * @param {object} how
 * @param {boolean} how.follow Whether to follow a link in the last place.
 * @param {boolean} [how.creates] Whether a file is to be made there.
 * @param {string} [how.whole] The program's path, if this is a part of it.
 * @returns {Found}
 */
function walk({from, name}, {follow, creates, whole = name}) {
  if (name === '') refuse('ENOENT');
  const descriptor = describeDescriptor(name);
  if (descriptor) return descriptor;
  const pending = name.split('/').reverse();
  let at = name.startsWith('/') ? '/' : pathOf(from, name);
  for (let links = 0, part; (part = pending.pop()) !== undefined;) {
    if (part === '..') at = dirname(at);
    if (part === '' || part === '.' || part === '..') continue;
    const path = view.child(at, part), isLast = pending.length === 0;
    if (creates && !isLast && !pending.some(Boolean)) refuse('EISDIR');
    // Passing through /tmp must not make the private folder.
    if (!isLast && (path === view.TEMPORARY || path === '/dev/fd')) {
      at = path;
      continue;
    }
    const found = describe(path), {status} = found;
    if (!status) {
      if (found.standing === 'hidden' || view.isPrivate(path))
        explainAbsence(whole);
      return isLast ? found : refuse('ENOENT');
    }
    if (status.isSymbolicLink() && (follow || !isLast)) {
      if (++links > view.MAX_LINKS) refuse('ELOOP');
      const target = readLink(view.toHost(path));
      pending.push(...target.split('/').reverse());
      if (target.startsWith('/')) at = '/';
    } else if (isLast) {
      return found;
    } else {
      at = status.isDirectory() && found.standing !== 'descriptor' ?
          path :
          refuse('ENOTDIR');
    }
  }
  return describe(at);
}

/**
 * Like `walk`, for something that must exist.
 * @param {Request} request
 * @param {boolean} follow
 * @param {string} [whole]
 */
function find(request, follow, whole) {
  const found = walk(request, {follow, whole});
  return {...found, status: found.status ?? refuse('ENOENT')};
}

/**
 * Returns the host's path for an entry that is to be made, removed or renamed.
 * Those calls follow no link in the last place and refuse "." and "..", so the
 * last name goes to the system as it is, with any slashes after it.
 * @param {Request} request
 * @param {'make' | 'remove' | 'replace'} purpose
 */
function findEntry({from, name}, purpose) {
  if (name === '') refuse('ENOENT');
  const bare = name.replace(/(?<!\/)\/+$/, ''),
        start = bare.lastIndexOf('/') + 1;
  const last = bare.slice(start) || '.';
  const folder = find(
      {from, name: `${bare.slice(0, start) || (bare ? '' : '/')}.`}, true,
      name);
  const path = view.child(folder.path, last);
  // What shows through the private folder is not an entry of it.
  if (folder.standing === 'granted' &&
      view.isPrivate(folder.path) === view.isPrivate(path))
    return toBytes(
        view.child(view.toHost(folder.path), last) + name.slice(bare.length));
  const exists = last === '.' || last === '..' || describe(path).status;
  if (!exists) explainAbsence(name);
  return refuse(
      exists && purpose === 'make'        ? 'EEXIST' :
          !exists && purpose === 'remove' ? 'ENOENT' :
                                            'EACCES');
}

module.exports = {
  describe,
  find,
  findEntry,
  pathOf,
  requestAt,
  walk
};
