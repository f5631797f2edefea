// The program's descriptors, in memory that its threads share.
//
// As in POSIX, a descriptor refers to an open file, and duplicates share its
// position and flags. The system's own descriptors serve every thread.

'use strict';

const fs = require('node:fs');
const {FdFlag, fileType, Host, refuse} = require('./abi.cjs');
const {toBytes} = require('./bytes.cjs');
const {settings} = require('./settings.cjs');
const {region, unlocked, Word, words} = require('./shared.cjs');
const {checked, system} = require('./system.cjs');

const LIMIT = 8192;
const FIRST_PREOPEN = 3;
/**
 * Linux's flag for a descriptor that only names a file. Node has no name for
 * it.
 */
const O_PATH = 0o10000000;

/** What is true of an open file. */
const Trait = {
  READABLE: 1,
  WRITABLE: 2,
  /** In a granted folder, so its mode and times are the program's to change. */
  GRANTED: 4,
  /** An end of a pipe that the program made. */
  OWN_PIPE: 8,
};

const Field = {
  REFERENCES: 0,
  HOST: 1,
  TYPE: 2,
  TRAITS: 3,
  FLAGS: 4,
  PREOPEN: 5
};
const FIELDS = Object.keys(Field).length;

// Open files are numbered from 1, and 0 is none. The last slot is the working
// directory's.
const slots = new Int32Array(region('slots', 4 * (LIMIT + 1)));
const used = new Uint8Array(region('used', 2 * LIMIT));
const fields = new Int32Array(region('files', 4 * FIELDS * used.length));

/** An open file, as it was when a call looked it up. */
class OpenFile {
  /** @param {number} number */
  constructor(number) {
    const base = number * FIELDS;
    this.number = number;
    this.base = base;
    /** The system's descriptor. */
    this.host = fields[base + Field.HOST];
    this.type = fields[base + Field.TYPE];
    this.traits = fields[base + Field.TRAITS];
    /** WASI's `fdflags`. */
    this.flags = fields[base + Field.FLAGS];
  }

  /** @param {number} flags */
  setFlags(flags) {
    fields[this.base + Field.FLAGS] = flags;
  }

  /** The name that WASI gives a folder that was open from the start. */
  get preopen() {
    return preopenNames()[fields[this.base + Field.PREOPEN] - 1];
  }
  /** A path that leads to this very file, wherever it has moved. */
  get link() {
    return `/proc/self/fd/${this.host}`;
  }

  /** @param {number} trait */
  is(trait) {
    return (this.traits & trait) !== 0;
  }

  retain() {
    fields[this.base + Field.REFERENCES]++;
    return this;
  }

  release() {
    if (--fields[this.base + Field.REFERENCES] > 0) return;
    const {host} = this;
    used[this.number] = 0;
    // The runner's messages still need standard error, and nothing else may
    // take the number of a standard stream.
    if (host === 2) return;
    fs.closeSync(host);
    if (host < 2) fs.openSync('/dev/null', 'r+');
  }

  /**
   * Runs `action` while other threads go on, and may even close the descriptor.
   * @template T
   * @param {(host: number) => T} action
   */
  inParallel(action) {
    if (words[Word.WORKERS] === 0) return action(this.host);
    const {host} = this.retain();
    try {
      return unlocked(() => action(host));
    } finally {
      this.release();
    }
  }
}

/**
 * Takes over one of the system's descriptors.
 * @param {number} host
 * @param {number} traits
 * @param {number} [flags]
 */
function adopt(host, traits, flags = 0) {
  const type = fileType(fs.fstatSync(host)), number = used.indexOf(0, 1);
  used[number] = 1;
  fields.set([0, host, type, traits, flags, 0], number * FIELDS);
  return new OpenFile(number);
}

/**
 * Takes over a descriptor that the runner was started with.
 * @param {number} host
 */
function adoptInherited(host) {
  const {O_APPEND, O_RDONLY, O_WRONLY} = fs.constants;
  const flags = checked(system.getFlags(host));
  const access = flags & 3;
  const traits = (access === O_WRONLY ? 0 : Trait.READABLE) |
      (access === O_RDONLY ? 0 : Trait.WRITABLE);
  return adopt(host, traits, flags & O_APPEND ? FdFlag.APPEND : 0);
}

/** @param {number} descriptor */
const slotOf = (descriptor) => descriptor === Host.WORKING_DIRECTORY ? LIMIT :
    descriptor >= 0 && descriptor < LIMIT ? descriptor :
                                            refuse('EBADF');

/** @param {number} descriptor */
const isOpen = (descriptor) => descriptor < LIMIT && slots[descriptor] > 0;

/**
 * @param {number} descriptor
 * @param {number} [trait] One that the file must have.
 */
function fileOf(descriptor, trait) {
  const file = new OpenFile(slots[slotOf(descriptor)] || refuse('EBADF'));
  return trait === undefined || file.traits & trait ? file : refuse('EBADF');
}

/** Returns the lowest descriptor that is free. */
function freeDescriptor(lowest = 0) {
  if (lowest < 0 || lowest >= LIMIT) refuse('EINVAL');
  const descriptor = slots.indexOf(0, lowest);
  return descriptor < 0 || descriptor === LIMIT ? refuse('EMFILE') : descriptor;
}

/**
 * Makes a descriptor refer to a file, or to none, and closes what it did.
 * @param {number} descriptor
 * @param {OpenFile} [file]
 */
function assign(descriptor, file) {
  const slot = slotOf(descriptor), earlier = slots[slot];
  slots[slot] = file?.retain().number ?? 0;
  if (earlier) new OpenFile(earlier).release();
  return descriptor;
}

/**
 * Gives a file the lowest free descriptor, or closes it if there is none.
 * @param {OpenFile} file
 */
function install(file) {
  file.retain();
  try {
    return assign(freeDescriptor(), file);
  } finally {
    file.release();
  }
}

/** The working directory, and then the granted folders by absolute names. */
const preopenNames = () => ['.', ...settings.grants.map(({name}) => name)];

function openInitialDescriptors() {
  for (const host of [0, 1, 2]) assign(host, adoptInherited(host));
  const open = (/** @type {string} */ name) =>
      adopt(fs.openSync(toBytes(name), O_PATH), Trait.READABLE | Trait.GRANTED);
  assign(Host.WORKING_DIRECTORY, open('.'));
  preopenNames().forEach((name, index) => {
    // To wasi-libc the root's name is the same as ".".
    if (index > 0 && settings.grants[index - 1].path === '/') return;
    const file = open(name);
    fields[file.base + Field.PREOPEN] = index + 1;
    assign(freeDescriptor(FIRST_PREOPEN), file);
  });
}

module.exports = {
  adopt,
  adoptInherited,
  assign,
  fileOf,
  freeDescriptor,
  install,
  isOpen,
  O_PATH,
  OpenFile,
  openInitialDescriptors,
  Trait,
};
