// Reads a module's file and compiles it.

'use strict';

const fs = require('node:fs');
const {Host} = require('./abi.cjs');
const {Binary, HEADER_SIZE, Kind, paddedNumber, SectionId} =
    require('./binary.cjs');
const {toBytes} = require('./bytes.cjs');

const STACK_POINTER = 'stackvm.stack_pointer';

/**
 * @typedef {object} Program What a thread needs to run the module.
 * @property {string} path
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} bytes The module as it is in the file.
 * @property {number} codeShift How far compiling moved the code from there.
 * @property {WebAssembly.Memory} [memory] The one that the module imports.
 * @property {import('./foreign-libc.cjs').ForeignLibc} [foreign]
 */

/** @param {string} path */
function readModule(path) {
  let bytes;
  try {
    bytes = fs.readFileSync(toBytes(path));
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message;
    throw new Error(/^\w+: ([^,]*),/.exec(reason)?.[1] ?? reason, {cause});
  }
  // An executable is a shell script, and then the module.
  if (bytes.toString('latin1', 0, 2) === '#!')
    bytes = bytes.subarray(bytes.indexOf(0));
  const header = bytes.toString('latin1', 0, HEADER_SIZE);
  if (!header.startsWith('\0asm')) throw new Error('not a WebAssembly module');
  if (header.endsWith('\x01\0'))
    throw new Error(
        'this is a component, and the runner takes modules; run it with ' +
        'Wasmtime or jco, or link for wasm32-wasip1');
  return bytes;
}

/**
 * Returns the module with its stack pointer exported, which tells a stack
 * overflow from other traps. The linker makes that the first global. Debug
 * information, often most of a file, is not copied.
 * @param {Binary} binary
 */
function withStackPointer(binary) {
  const MUTABLE_I32 = 0x7f01;
  const {bytes} = binary;
  const globals = binary.section(SectionId.GLOBAL);
  const exports = binary.section(SectionId.EXPORT);
  const unchanged = {bytes, codeShift: 0};
  if (!globals || !exports) return unchanged;
  const first = binary.at(globals.start);
  if (!first.number() || (first.byte() << 8 | first.byte()) !== MUTABLE_I32)
    return unchanged;

  const reader = binary.at(exports.start);
  const contents = Buffer.from([
    ...paddedNumber(reader.number() + 1), STACK_POINTER.length,
    ...toBytes(STACK_POINTER), Kind.GLOBAL, 0
  ]);
  const size = contents.length + exports.end - reader.offset;
  const header = Buffer.from([SectionId.EXPORT, ...paddedNumber(size)]);
  const last = binary.sections.findLast(({id}) => id !== SectionId.CUSTOM);
  return {
    bytes: Buffer.concat([
      bytes.subarray(0, exports.header), header, contents,
      bytes.subarray(reader.offset, last?.end)
    ]),
    codeShift: header.length + size - (exports.end - exports.header),
  };
}

/**
 * @param {string} path
 * @param {boolean} onlyValidate
 * @returns {Program}
 */
function load(path, onlyValidate) {
  const binary = new Binary(readModule(path));

  const foreign = !onlyValidate && usesForeignPaths(binary) ?
      require('./foreign-libc.cjs').adaptLibc(binary) :
      undefined;
  const {bytes, codeShift} = onlyValidate ?
      {bytes: binary.bytes, codeShift: 0} :
      withStackPointer(binary);
  const source = /** @type {BufferSource} */ (bytes);
  let module;
  try {
    module = new WebAssembly.Module(source);
  } catch {
    module = require('./engine.cjs').compileWithFlags(source, binary);
  }
  const program = {path, module, bytes: binary.bytes, codeShift, foreign};
  if (onlyValidate ||
      !WebAssembly.Module.imports(module).some(({kind}) => kind === 'memory'))
    return program;
  const limits =
      binary.imports().find(({kind}) => kind === Kind.MEMORY)?.limits;
  return {...program, memory: limits && new WebAssembly.Memory(limits)};
}

/**
 * Tells whether the module uses files by name without StackVM's runtime, whose
 * code has the number of its channel.
 * @param {Binary} binary
 */
function usesForeignPaths(binary) {
  const contents = (/** @type {number} */ id) => {
    const {start = 0, end = 0} = binary.section(id) ?? {};
    return binary.bytes.subarray(start, end);
  };
  return contents(SectionId.IMPORT).includes('fd_prestat_get') &&
      !contents(SectionId.CODE)
           .includes(Buffer.from(paddedNumber(Host.REQUEST_CHANNEL)));
}

module.exports = {
  load,
  STACK_POINTER
};
