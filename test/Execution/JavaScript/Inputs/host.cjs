// usage: node host.cjs MODULE
//
// The least of a host for code that unwinds through JavaScript. It calls each
// export whose name starts with `check`, and expects 0. A handler takes only an
// exception of exactly its type.

'use strict';

const fs = require('node:fs');

const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const UNWINDING = Symbol('unwinding');
const types = new Map();
const caught = [];
let last = 0;
let selector = 0;

function raise(exception) {
  last = exception;
  throw UNWINDING;
}

function invoke(letters, callee, ...args) {
  const target = wasm.__indirect_function_table.get(callee);
  if (letters.length !== 1 + args.length || target.length !== args.length)
    throw new Error(`invoke_${letters} does not fit its call`);
  const top = wasm.__stack_pointer.value;
  try {
    return target(...args);
  } catch (error) {
    if (error !== UNWINDING) throw error;
    wasm.__stack_pointer.value = top;
    wasm.noteException();
    return letters[0] === 'j' ? 0n : undefined;
  }
}

function findCatch(count, ...handlers) {
  if (count !== handlers.length + 2)
    throw new Error(`__cxa_find_matching_catch_${count} does not fit its call`);
  selector = Number(types.get(last));
  return last;
}

const functions = {
  __cxa_throw(exception, type) {
    types.set(exception, type);
    raise(exception);
  },
  __cxa_begin_catch(exception) {
    caught.push(exception);
    return exception;
  },
  __cxa_end_catch: () => caught.pop(),
  __cxa_rethrow: () => raise(caught.at(-1)),
  __resumeException: raise,
  getTempRet0: () => selector,
  setTempRet0(value) {
    selector = value;
  },
  llvm_eh_typeid_for: Number,
  unwind() {
    throw UNWINDING;
  },
  swallow(callee) {
    const top = wasm.__stack_pointer.value;
    try {
      wasm.__indirect_function_table.get(callee)();
    } catch {
      wasm.__stack_pointer.value = top;
    }
  },
  print: console.log,
  _ZSt9terminatev() {
    throw new Error('std::terminate');
  },
};

function provide(name) {
  if (name.startsWith('invoke_'))
    return invoke.bind(null, name.slice('invoke_'.length));
  if (name.startsWith('__cxa_find_matching_catch_'))
    return findCatch.bind(null, Number(name.split('_').at(-1)));
  return functions[name];
}

const env = Object.fromEntries(WebAssembly.Module.imports(compiled).map(
    ({name}) => [name, provide(name)]));
const wasm = new WebAssembly.Instance(compiled, {env}).exports;
wasm.__wasm_init_tls?.(wasm.threadStorage());

const checks = Object.keys(wasm).filter((name) => name.startsWith('check'));
if (checks.length === 0) throw new Error('the module has nothing to check');
for (const name of checks) {
  const top = wasm.__stack_pointer.value;
  const status = wasm[name]();
  if (status !== 0) throw new Error(`${name} returned ${status}`);
  if (wasm.__stack_pointer.value !== top)
    throw new Error(`${name} moved the stack pointer`);
}
