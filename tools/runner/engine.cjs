// Turns on what a module needs of Node's engine, or names the Node that has it.

'use strict';

const {setFlagsFromString} = require('node:v8');

const NODE = parseInt(process.versions.node, 10);

/**
 * The flags for features that some versions of Node have in their final form,
 * but leave off. The engine's own advice is not followed: it also offers
 * drafts, in which the same bytes mean something else.
 */
const FLAGS = [
  {flag: 'return-call', from: 18, to: 19},
  {flag: 'extended-const', from: 18, to: 20},
  {flag: 'memory64', from: 18, to: 23},
  {flag: 'exnref', from: 22, to: 24},
  {flag: 'fp16', from: 24, to: 26},
];

/**
 * Each feature's first Node, and how to know it by the byte that an older one
 * stops at, the number after that, and its message.
 * @type {{name: string, node: number, is: (byte: number, next: number, message:
 *     string) => boolean}[]}
 */
const FEATURES = [
  {
    name: 'several memories',
    node: 22,
    is: (_byte, _next, message) => message.includes('memory count')
  },
  {
    name: 'try_table and exnref',
    node: 22,
    is: (byte) => [0x1f, 0x0a, 0x69].includes(byte)
  },
  {
    name: 'relaxed SIMD',
    node: 22,
    is: (byte, next) => byte === 0xfd && next >= 0x100 && next < 0x120
  },
  {
    name: 'fp16',
    node: 24,
    is: (byte, next) =>
        byte === 0xfd && (next >= 0x120 || next === 0x30 || next === 0x31)
  },
  {
    name: 'garbage collection',
    node: 22,
    is: (byte, _next, message) =>
        byte === 0xfb || /wasm-gc|expected signature definition/.test(message)
  },
  {
    name: '64-bit tables',
    node: 24,
    is: (_byte, _next, message) => /table.* limits flags/.test(message)
  },
];

/**
 * Returns the engine's complaint, with the Node to use if this one is too old.
 * @param {import('./binary.cjs').Binary} binary
 * @param {string} message
 */
function explain(binary, message) {
  const offset = Number(/@\+(\d+)$/.exec(message)?.[1]);
  const [byte, low = 0, high = 0] = binary.bytes.subarray(offset, offset + 3);
  const next = low < 128 ? low : low - 128 + 128 * high;
  const complaint = message.replace(/^WebAssembly\.Module\(\): /, '');
  const feature =
      FEATURES.find(({node, is}) => NODE < node && is(byte, next, message));
  if (feature)
    return `the module uses ${feature.name}, which needs Node ${
               feature.node} or later, ` +
        `but the first node on the PATH is ${process.version}`;
  if (byte === 0xfc && next >= 0x13 && next <= 0x16 && /opcode/.test(message))
    return `the module uses wide arithmetic, which Node ${
        process.version} lacks; build it without -mwide-arithmetic`;
  return complaint;
}

/**
 * Compiles a module that the engine refused with its default flags.
 * @param {BufferSource} bytes What is to run.
 * @param {import('./binary.cjs').Binary} binary The module of the file.
 */
function compileWithFlags(bytes, binary) {
  for (const {flag, from, to} of FLAGS)
    if (from <= NODE && NODE <= to)
      setFlagsFromString(`--experimental-wasm-${flag}`);
  try {
    // A complaint must give an offset in the user's file.
    const original = /** @type {BufferSource} */ (binary.bytes);
    return new WebAssembly.Module(
        WebAssembly.validate(bytes) ? bytes : original);
  } catch (cause) {
    throw new Error(
        explain(binary, /** @type {Error} */ (cause).message), {cause});
  }
}

module.exports = {compileWithFlags};
