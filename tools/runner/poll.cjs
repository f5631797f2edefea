// Sleeping, and waiting for files to be ready.

'use strict';

const {ERRORS, EventType, refuse} = require('./abi.cjs');
const {Clock, now} = require('./clocks.cjs');
const {fileOf, isOpen} = require('./descriptors.cjs');
const memory = require('./memory.cjs');
const {unlocked} = require('./shared.cjs');
const {checked, system} = require('./system.cjs');

const SUBSCRIPTION_SIZE = 48, EVENT_SIZE = 32;
const Poll = {
  IN: 1,
  OUT: 4,
  ERROR: 8,
  HANGUP: 16
};
/** A longer wait is made in parts, so that its nanoseconds fit a number. */
const LONGEST_WAIT = 10n ** 15n;

/**
 * @typedef {object} Subscription
 * @property {bigint} tag The program's own.
 * @property {number} type
 * @property {bigint} [deadline] A timer's, on the monotonic clock.
 * @property {import('./descriptors.cjs').OpenFile} [file] Unless it is closed.
 * @property {number} [found] What the system said of the file.
 */

/**
 * @param {number} address
 * @returns {Subscription}
 */
function subscriptionAt(address) {
  const ABSOLUTE = 1;
  const record = memory.record(address, SUBSCRIPTION_SIZE);
  const tag = record.getBigUint64(0, true), type = record.getUint8(8);
  const subject = record.getUint32(16, true);
  if (type > EventType.WRITE) refuse('EINVAL');
  if (type !== EventType.CLOCK)
    return {tag, type, file: isOpen(subject) ? fileOf(subject) : undefined};
  if (subject > Clock.MONOTONIC) refuse('ENOTSUP');
  const origin = record.getUint16(40, true) & ABSOLUTE ? now(subject) : 0n;
  return {
    tag,
    type,
    deadline: now(Clock.MONOTONIC) + record.getBigUint64(24, true) - origin
  };
}

/**
 * Returns the nanoseconds until a subscription has an event for certain.
 * @param {Subscription} subscription
 */
const timeLeft = ({deadline, file}) =>
    file ? LONGEST_WAIT : (deadline ?? 0n) - now(Clock.MONOTONIC);

/**
 * Waits for the first event at most, and notes what each file is ready for.
 * @param {Subscription[]} all
 */
function wait(all) {
  const time = all.map(timeLeft).reduce(
      (least, left) => left < least ? left : least, LONGEST_WAIT);
  const watched = all.filter(({file}) => file);
  // A `pollfd` is a descriptor, then 16 bits each of what is wanted and found.
  const records = Int32Array.from(watched.flatMap(
      ({file,
        type}) => [file?.host, type === EventType.READ ? Poll.IN : Poll.OUT]));
  checked(unlocked(
      () => system.awaitFiles(
          records, watched.length, Math.max(Number(time), 0))));
  watched.forEach((entry, index) => entry.found = records[2 * index + 1] >> 16);
}

/**
 * @param {number} address
 * @param {Subscription} subscription
 */
function writeEvent(address, {tag, type, file, found = 0}) {
  const error = type !== EventType.CLOCK && !file ? 'BADF' :
      found & Poll.ERROR                          ? 'IO' :
                                                    'SUCCESS';
  const available =
      file && type === EventType.READ ? system.available(file.host) : 0;
  const record = memory.record(address, EVENT_SIZE);
  record.setBigUint64(0, tag, true);
  record.setUint16(8, ERRORS.indexOf(error), true);
  record.setUint8(10, type);
  record.setBigUint64(16, BigInt(Math.max(available, 0)), true);
  record.setUint16(24, found & Poll.HANGUP ? 1 : 0, true);
}

/**
 * @type {(input: number, output: number, count: number, result: number) =>
 *     void}
 */
function poll_oneoff(input, output, count, result) {
  if (count <= 0) refuse('EINVAL');
  memory.record(input, count * SUBSCRIPTION_SIZE);
  const all = Array.from(
      {length: count},
      (_, index) => subscriptionAt(input + index * SUBSCRIPTION_SIZE));
  // Another thread may close a descriptor meanwhile.
  for (const {file} of all) file?.retain();
  try {
    let events;
    do {
      wait(all);
      events = all.filter((entry) => entry.found || timeLeft(entry) <= 0n);
    } while (events.length === 0);
    events.forEach(
        (event, index) => writeEvent(output + index * EVENT_SIZE, event));
    memory.set32(result, events.length);
  } finally {
    for (const {file} of all) file?.release();
  }
}

module.exports = {poll_oneoff};
