// Says why a program stopped.
//
// An engine knows only the instruction that trapped: `abort` is an
// `unreachable` to it, and a stack overflow an access out of bounds.

'use strict';

const {errorCode} = require('./abi.cjs');
const {describeFrames, framesOf} = require('./backtrace.cjs');
const {Binary, SectionId} = require('./binary.cjs');
const {fromUnicode} = require('./bytes.cjs');
const {fail, Status} = require('./exit.cjs');
const {current} = require('./instance.cjs');
const {STACK_POINTER} = require('./load.cjs');
const memory = require('./memory.cjs');
const {lock} = require('./shared.cjs');

/** @typedef {import('./backtrace.cjs').Frame} Frame */
/** @typedef {import('./threads.cjs').Job} Job */

const Op = {
  GLOBAL_GET: 0x23,
  CONST: 0x41,
  ADD: 0x6a,
  SUB: 0x6b
};

/**
 * runtime/Host/Abort.c drops this constant just before its `unreachable`, which
 * shows even in a module without names.
 */
const ABORT_MARK = 'A\xe1\xc4\xc9\x03\x1a';

/**
 * Returns how much a function takes from the stack as it starts. A function
 * that calls no other need not store the new stack pointer.
 * @param {Binary} binary
 * @param {Frame} frame
 */
function frameSize(binary, {index, offset}) {
  const start = binary.bodies()[index]?.start ?? offset;
  for (let at = start; at < offset; at++) {
    if (binary.bytes[at] !== Op.GLOBAL_GET) continue;
    const reader = binary.at(at + 1);
    if (reader.number() !== 0 || reader.byte() !== Op.CONST) continue;
    const size = reader.signed(), operation = reader.byte();
    if (operation === Op.SUB || operation === Op.ADD) return Math.abs(size);
  }
  return 0;
}

/**
 * Returns where a thread's stack starts, and its size. wasi-libc's argument for
 * a thread holds the start and the address of its thread-local data. In that
 * data, the thread's own record has the start again, and then the size.
 * @param {Job} job
 */
function threadStack({argument}) {
  const MAX_THREAD_DATA = 1 << 20;
  try {
    const top = memory.get32(argument), data = memory.get32(argument + 4);
    for (let at = data; at < data + MAX_THREAD_DATA; at += 4)
      if (memory.get32(at) === top) return {top, size: memory.get32(at + 4)};
  } catch (error) {
    errorCode(error);
  }
  return undefined;
}

/**
 * The linker puts the main stack first in memory, so it ends at address 0.
 * @param {Binary} binary
 */
function mainStack(binary) {
  const reader = binary.at(binary.section(SectionId.GLOBAL)?.start ?? 0);
  reader.number();
  reader.offset += 2;
  const top = reader.byte() === Op.CONST ? reader.signed() >>> 0 : 0;
  return {top, size: top};
}

/**
 * Returns the cause if the stack in memory is used up.
 * @param {Binary} binary
 * @param {Frame[]} frames
 * @param {Job} [job]
 */
function stackOverflow(binary, frames, job) {
  const pointer = current.exports[STACK_POINTER];
  if (!(pointer instanceof WebAssembly.Global) || frames.length === 0)
    return undefined;
  const stack = job ? threadStack(job) : mainStack(binary);
  if (!stack) return undefined;
  // A program may have moved to a stack of its own, which lies above this one.
  const used = stack.top - pointer.value | 0;
  const innermost = frameSize(binary, frames[0]);
  // If the innermost function stored the pointer, its frame is counted already.
  const isCounted = storesStackPointer(binary, frames[0]);
  if (used + (isCounted ? 0 : innermost) <= stack.size) return undefined;
  const kilobytes = Math.round(stack.size / 1024);
  return `stack overflow: the stack's ${kilobytes} KB are used up; ` +
      (job ? 'ask for more with pthread_attr_setstacksize' :
             'link with -Wl,-z,stack-size=BYTES for more');
}

/**
 * Tells whether a function has a `global.set 0` before the place where it is.
 * @param {Binary} binary
 * @param {Frame} frame
 */
function storesStackPointer(binary, {index, offset}) {
  const code = binary.bytes.toString(
      'latin1', binary.bodies()[index]?.start ?? offset, offset);
  return code.includes('\x24\0') || code.includes('\x24\x80\x80\x80\x80\0');
}

/**
 * Returns the cause of an `unreachable` that a library or the linker put there.
 * @param {Binary} binary
 * @param {Frame[]} frames
 */
function deliberateStop(binary, frames) {
  const {offset, name} = frames[0];
  const [, stub, callee] =
      /^(signature_mismatch|undefined_weak|undefined):(.*)/.exec(name) ?? [];
  if (stub === 'signature_mismatch')
    return `'${callee}' was called with another type than it is defined with`;
  if (stub) return `'${callee}' was called, but is not defined`;
  const isMarked =
      binary.bytes.toString('latin1', offset - ABORT_MARK.length, offset) ===
      ABORT_MARK;
  if (!isMarked && name !== 'abort') return undefined;
  const names = frames.map((frame) => frame.name);
  const terminate = names.findLastIndex(
      (caller) =>
          /^(std::(__)?terminate|demangling_terminate_handler)\(/.test(caller));
  // This function of the runtime's is below every thread's own, so it caught
  // something only if it is the one that called.
  if (terminate >= 0)
    return names[terminate + 1] === '__stackvm_terminate_if_uncaught' ?
        'uncaught exception' :
        'abort: std::terminate was called';
  if (names.includes('__assert_fail')) return 'abort: an assertion failed';
  return 'abort';
}

/**
 * Returns why the program stopped, or nothing if the error is not its own.
 * @param {Error} error
 * @param {Binary} binary
 * @param {Frame[]} frames
 * @param {Job} [job]
 */
function causeOf(error, binary, frames, job) {
  // TypeScript does not know this class.
  if (error instanceof Reflect.get(WebAssembly, 'Exception'))
    return 'uncaught exception';
  if (error instanceof RangeError && frames.length > 0 &&
      error.message.includes('call stack'))
    return `stack overflow: calls are nested too deeply for the engine's stack`;
  if (!(error instanceof WebAssembly.RuntimeError)) return undefined;
  const isDeliberate = error.message === 'unreachable' && frames.length > 0;
  return (isDeliberate ? deliberateStop(binary, frames) : undefined) ??
      stackOverflow(binary, frames, job) ?? error.message;
}

/**
 * Reports what was thrown out of a thread, and ends the process.
 * @param {import('./load.cjs').Program} program
 * @param {unknown} thrown
 * @param {Job} [job] Absent for the main thread.
 * @returns {never}
 */
function reportFailure({path, bytes, codeShift}, thrown, job) {
  lock();
  const error = /** @type {Error} */ (thrown);
  const binary =
      new Binary(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const frames = framesOf(error, binary, codeShift);
  const cause = causeOf(error, binary, frames, job);
  if (cause === undefined)
    return fail(Status.FAILURE, `${path}: ${fromUnicode(error.message)}`);
  const heading = `${path}: ${job ? `thread ${job.id}: ` : ''}trap: ${cause}`;
  return fail(
      Status.TRAP, [heading, ...describeFrames(frames, binary)].join('\n'));
}

module.exports = {reportFailure};
