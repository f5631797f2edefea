// Sleeping, and waiting for files to be ready.

'use strict';

const fs = require('node:fs');
const {errorNumber, EventType, refuse} = require('./abi.cjs');
const {Clock, now} = require('./clocks.cjs');
const {fileOf, Trait} = require('./descriptors.cjs');
const memory = require('./memory.cjs');
const {awaitChange, unlocked, Word} = require('./shared.cjs');

const SUBSCRIPTION_SIZE = 48, EVENT_SIZE = 32;
/**
 * The system's files are looked at in turn, each for this many milliseconds.
 */
const TURN = 10;

/**
 * @typedef {object} Subscription
 * @property {bigint} tag The program's own.
 * @property {number} type
 * @property {number} subject A clock or a descriptor.
 * @property {bigint} deadline On the monotonic clock.
 *
 * @typedef {object} Outcome
 * @property {boolean} ready
 * @property {boolean} [hangup]
 * @property {number} [available] In bytes.
 * @property {number} [error]
 */

/**
 * @param {number} address
 * @returns {Subscription}
 */
function subscriptionAt(address) {
  const ABSOLUTE = 1;
  const record = memory.record(address, SUBSCRIPTION_SIZE);
  const type = record.getUint8(8), subject = record.getInt32(16, true);
  let deadline = 0n;
  if (type > EventType.WRITE) refuse('EINVAL');
  if (type === EventType.CLOCK) {
    if (subject !== Clock.REAL_TIME && subject !== Clock.MONOTONIC)
      refuse('ENOTSUP');
    const origin = record.getUint16(40, true) & ABSOLUTE ? now(subject) : 0n;
    deadline = now(Clock.MONOTONIC) + record.getBigUint64(24, true) - origin;
  }
  return {tag: record.getBigUint64(0, true), type, subject, deadline};
}

/** @param {Subscription} timer */
const millisecondsLeft = (timer) =>
    Number(timer.deadline - now(Clock.MONOTONIC)) / 1e6;

/**
 * @param {Subscription} subscription
 * @param {number} milliseconds How long to wait for one of the system's files.
 * @returns {Outcome}
 */
function examine({type, subject}, milliseconds) {
  let file;
  try {
    const open = file = fileOf(subject).retain();
    if (!open.is(type === EventType.READ ? Trait.READABLE : Trait.WRITABLE))
      return {ready: false};
    if (open.is(Trait.PIPE))
      return require('./pipes.cjs').pipeReadiness(open, type);
    if (open.is(Trait.POSITIONED))
      return {
        ready: true,
        available:
            open.position < 0 ? 0 : fs.fstatSync(open.host).size - open.position
      };
    const outcome = unlocked(
        () => require('./system.cjs').readiness(open, type, milliseconds));
    // Node does not say how much there is.
    return {...outcome, available: outcome.hangup ? 0 : 1};
  } catch (error) {
    return {ready: true, error: errorNumber(error)};
  } finally {
    file?.release();
  }
}

/**
 * @param {number} address
 * @param {Subscription & Outcome} event
 */
function writeEvent(address, {tag, type, error, available, hangup}) {
  const record = memory.record(address, EVENT_SIZE);
  record.setBigUint64(0, tag, true);
  record.setUint16(8, error ?? 0, true);
  record.setUint8(10, type);
  record.setBigUint64(16, BigInt(Math.max(available ?? 0, 0)), true);
  record.setUint16(24, hangup ? 1 : 0, true);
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
  const timers = all.filter(({type}) => type === EventType.CLOCK);
  const files = all.filter(({type}) => type !== EventType.CLOCK);
  const timeLeft = () => Math.max(
      0,
      timers.reduce(
          (least, timer) => Math.min(least, millisecondsLeft(timer)),
          Infinity));
  for (let wait = 0;; wait = Math.min(timeLeft(), TURN)) {
    const events = [
      ...files.map((file) => ({...file, ...examine(file, wait)})),
      ...timers.map(
          (timer) => ({...timer, ready: millisecondsLeft(timer) <= 0})),
    ].filter(({ready}) => ready);
    if (events.length > 0) {
      events.forEach(
          (event, index) => writeEvent(output + index * EVENT_SIZE, event));
      return memory.set32(result, events.length);
    }
    if (files.length > 0)
      awaitChange(Word.PIPE_EVENTS, Math.min(timeLeft(), 1));
    else
      awaitChange(Word.SLEEP, timeLeft());
  }
}

module.exports = {poll_oneoff};
