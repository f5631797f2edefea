// Names, arguments and messages as the system has them.
//
// To Linux a name is any bytes, which need not be UTF-8. So the runner holds
// such text in strings of one character for each byte.

'use strict';

const fs = require('node:fs');

/** @param {string} text */
const toBytes = (text) => Buffer.from(text, 'latin1');

/** @param {string} unicode Text that came from Node. */
const fromUnicode = (unicode) => Buffer.from(unicode).toString('latin1');

/** @param {string} text */
const toUnicode = (text) => toBytes(text).toString();

/** @param {string} text Such text is the same in both forms. */
const isAscii = (text) => !/[\x80-\uffff]/.test(text);

/** @param {string} path */
const readLink = (path) => fs.readlinkSync(toBytes(path), 'latin1');

/** @param {string} path */
const realPath = (path) => fs.realpathSync.native(toBytes(path), 'latin1');

/**
 * Node's own `process.argv` and `process.env` have lost what is not UTF-8.
 * @param {'cmdline' | 'environ'} name
 */
const processStrings = (name) =>
    fs.readFileSync(`/proc/self/${name}`, 'latin1').split('\0').slice(0, -1);

module.exports = {
  fromUnicode,
  isAscii,
  processStrings,
  readLink,
  realPath,
  toBytes,
  toUnicode
};
