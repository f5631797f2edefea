// What is decided before the program starts. Each thread gets a copy.

'use strict';

const fs = require('node:fs');
const {isAscii, processStrings, realPath, toBytes} = require('./bytes.cjs');
const {warn} = require('./exit.cjs');

/**
 * @typedef {object} Grant A folder that the program may use.
 * @property {string} name Its absolute name as given, perhaps through links.
 * @property {string} path Its real path.
 */

const settings = {
  args: /** @type {string[]} */ ([]),
  invoke: /** @type {string | undefined} */ (undefined),
  /** The first is the working directory. */
  grants: /** @type {Grant[]} */ ([]),
  /** See view.cjs. */
  passages:
      /** @type {Map<string, string | undefined> | undefined} */ (undefined),
  /** Whether a foreign libc was given the real working directory. */
  libcHasWorkingDirectory: false,
};

/** @param {string} name */
function environmentValue(name) {
  const value = process.env[name];
  if (value === undefined || isAscii(value)) return value;
  return processStrings('environ')
      .find((entry) => entry.startsWith(`${name}=`))
      ?.slice(name.length + 1);
}

/**
 * @param {string} name
 * @returns {string | undefined} The real path, if it is a folder's.
 */
function realFolder(name) {
  try {
    return fs.statSync(toBytes(name)).isDirectory() ? realPath(name) :
                                                      undefined;
  } catch {
    return undefined;
  }
}

/** @param {string[]} folders Those of the command line. */
function grantFolders(folders) {
  const here = realFolder('.');
  if (!here) throw new Error('the working directory cannot be reached');
  const grant = (/** @type {string} */ given) => {
    const name = given.startsWith('/') ? given : `${here}/${given}`;
    const path = realFolder(given);
    if (path && !settings.grants.some((other) => other.name === name))
      settings.grants.push({name, path});
    return path;
  };
  grant(here);
  // The shell's name for it may pass through a symbolic link.
  const alias = environmentValue('PWD');
  if (alias && alias !== here && realFolder(alias) === here) grant(alias);
  // Only a warning, since a build's tests can outlive its sources.
  for (const folder of folders)
    if (!grant(folder)) warn(`--dir '${folder}' is not a folder`);
  environmentValue('STACKVM_DIRS')?.split(':').forEach(grant);
}

module.exports = {
  environmentValue,
  grantFolders,
  realFolder,
  settings
};
