// The file system as the program sees it.
//
// A path is the host's own, but only these exist:
//
//   - the granted folders, with all that is in them;
//   - passages: the folders and links on the way to a granted folder, which
//     hold nothing else and cannot be changed;
//   - a few devices;
//   - /tmp, which unless it is granted stands for a private folder. Granted
//     folders below /tmp, and their passages, show through it.
//
// Paths here are canonical: absolute, with no link, dot or doubled slash.

'use strict';

const fs = require('node:fs');
const {dirname} = require('node:path');
const {readLink, toBytes} = require('./bytes.cjs');
const {realFolder, settings} = require('./settings.cjs');
const {Word, words} = require('./shared.cjs');

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty'].map(
    (name) => `/dev/${name}`);
const MAX_LINKS = 40;

/**
 * @typedef {'granted' | 'passage' | 'device' | 'hidden'} Standing
 * What is in the private folder counts as granted.
 */

/** @type {(folder: string, name: string) => string} */
const child = (folder, name) =>
    folder === '/' ? `/${name}` : `${folder}/${name}`;

/** @type {(path: string, folder: string) => boolean} */
const isWithin = (path, folder) => path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === '/' ||
     folder === '/');

/** @param {string} path */
const isGranted = (path) =>
    settings.grants.some((grant) => isWithin(path, grant.path));

/**
 * Each passage, with its target if it is a link.
 * @type {Map<string, string | undefined>}
 */
const passages =
    new Map([['/', undefined], ['/dev', undefined], ['/dev/fd', undefined]]);

/**
 * Adds the passages that a name leads through.
 * @param {string} name
 */
function addPassages(name) {
  const pending = name.split('/').reverse();
  for (let at = '/', links = 0, part; (part = pending.pop()) !== undefined;) {
    if (part === '..') at = dirname(at);
    if (part === '' || part === '.' || part === '..') continue;
    const path = child(at, part);
    const status = fs.lstatSync(toBytes(path), {throwIfNoEntry: false});
    const target = status?.isSymbolicLink() ? readLink(path) : undefined;
    passages.set(path, target);
    if (target === undefined)
      at = path;
    else if (++links > MAX_LINKS)
      return;
    else
      pending.push(...target.split('/').reverse());
    if (target?.startsWith('/')) at = '/';
  }
}

const TEMPORARY = realFolder('/tmp') ?? '/tmp';
const hasPrivateFolder = !isGranted(TEMPORARY);

// The passages are found once, before the program can change a link on the way
// to a granted folder.
if (settings.passages) {
  for (const [path, target] of settings.passages) passages.set(path, target);
} else {
  for (const name of ['/tmp', ...settings.grants.map((grant) => grant.name)])
    addPassages(name);
  settings.passages = passages;
}

/** @param {string} path */
function isPrivate(path) {
  if (!hasPrivateFolder || !isWithin(path, TEMPORARY)) return false;
  const end = path.indexOf('/', TEMPORARY.length + 1);
  return path === TEMPORARY ||
      !passages.has(end < 0 ? path : path.slice(0, end));
}

/**
 * @param {string} path
 * @returns {Standing}
 */
function standingOf(path) {
  if (isGranted(path) || isPrivate(path)) return 'granted';
  if (passages.has(path)) return 'passage';
  return DEVICES.includes(path) ? 'device' : 'hidden';
}

/** @param {string} path */
const toHost = (path) => isPrivate(path) ?
    require('./scratch.cjs').scratchFolder() + path.slice(TEMPORARY.length) :
    path === '/dev/fd' ? '/dev' :
                         path;

/** @param {string} host A real path on the host. */
function fromHost(host) {
  if (!hasPrivateFolder || !words[Word.SCRATCH_LENGTH]) return host;
  const scratch = require('./scratch.cjs').scratchFolder();
  return isWithin(host, scratch) ? TEMPORARY + host.slice(scratch.length) :
                                   host;
}

/**
 * Returns the names in a folder that do not come from reading it.
 * @param {string} folder
 */
const fixedEntries =
    (folder) => [...passages.keys(), ...DEVICES]
                    .filter((path) => path !== '/' && dirname(path) === folder)
                    .map((path) => path.slice(path.lastIndexOf('/') + 1));

module.exports = {
  child,
  fixedEntries,
  fromHost,
  isGranted,
  isPrivate,
  MAX_LINKS,
  passages,
  standingOf,
  TEMPORARY,
  toHost,
};
