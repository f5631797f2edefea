#!/usr/bin/env node
// Runs a WebAssembly module under Node's WASI, on Node 18 or later.

import {existsSync, readFileSync, realpathSync, statSync, writeSync} from 'node:fs';
import {basename, dirname, resolve} from 'node:path';
import {setFlagsFromString} from 'node:v8';

// An installed launcher passes its own name.
const LAUNCHER = basename(process.argv0);
const NAME = LAUNCHER.startsWith('stackvm-') ? LAUNCHER : 'run-wasi';

const USAGE = `usage: ${NAME} [OPTION...] MODULE [ARG...]

Runs MODULE with the standard streams, the environment and the current directory,
and exits with its status. A trap gives 134, and a module that does not load 1.

  --dir FOLDER   let the program use FOLDER too, by its absolute name
  --invoke NAME  call the export NAME and print its result; fail unless it is 0
  --validate     only compile the module
`;
const FAILURE_STATUS = 1;
const USAGE_STATUS = 2;
const TRAP_STATUS = 134;  // What a shell reports for abort().

// Touching process.stdout or process.stderr would make a pipe non-blocking, and
// the program's own writes could then fail. So write to the descriptors.
function exitWith(status, descriptor, text) {
  writeSync(descriptor, text);
  process.exit(status);
}

function fail(status, message) {
  exitWith(status, 2, `${NAME}: ${message}\n`);
}

function parseArguments(words) {
  const options = {folders: [], invoke: undefined, validate: false};
  while (words[0]?.startsWith('-')) {
    const option = words.shift();
    if (option === '--help')
      exitWith(0, 1, USAGE);
    else if (option === '--dir')
      options.folders.push(words.shift());
    else if (option === '--invoke')
      options.invoke = words.shift();
    else if (option === '--validate')
      options.validate = true;
    else
      fail(USAGE_STATUS, `unknown option '${option}'; try --help`);
  }
  if (words.length === 0) exitWith(USAGE_STATUS, 2, USAGE);
  return {...options, path: words[0], args: words};
}

function isFolder(path) {
  return existsSync(path) && statSync(path).isDirectory();
}

// Opens the current directory as ".", and it and `folders` by their absolute
// names. wasi-libc drops a path's leading slash, so such a name would also
// capture the relative path that spells it.
function preopensFor(folders) {
  // Only a warning, since a build's tests can outlive its sources.
  for (const folder of folders.filter((path) => !isFolder(path)))
    writeSync(2, `${NAME}: warning: --dir '${folder}' is not a folder\n`);
  // The shell's name for it may pass through a symbolic link.
  const here = [process.cwd(), process.env.PWD ?? ''].filter(
      (name) => isFolder(name) && realpathSync(name) === process.cwd() &&
          dirname(name) !== '/');
  const names = [...here, ...folders.filter(isFolder)]
                    .map((folder) => resolve(folder))
                    .filter((name) => !existsSync(`.${name}`));
  return Object.fromEntries(['.', ...names].map((name) => [name, name]));
}

async function createWasi({args, folders, invoke}) {
  process.removeAllListeners('warning');  // "WASI is an experimental feature"
  const {WASI} = await import('node:wasi');
  const preopens = preopensFor(folders);
  const wasi =
      new WASI({version: 'preview1', args, env: process.env, preopens});
  // Node's own throws an exception through the program, which would run C++
  // destructors and trap in noexcept code.
  wasi.wasiImport.proc_exit = (status) => {
    if (invoke)
      fail(status || FAILURE_STATUS, `'${invoke}' exited instead of returning`);
    process.exit(status);
  };
  return wasi;
}

// Calls an export as if it were the program's entry point, so that it can use
// WASI, and returns the status.
function invoke(wasi, {exports}, name) {
  let result;
  const _start = () => {
    exports._initialize?.();
    result = String(exports[name]());
  };
  wasi.start({exports: {memory: exports.memory, _start}});
  writeSync(1, `${result}\n`);
  return result === '0' ? 0 : FAILURE_STATUS;
}

async function run(options) {
  const module = new WebAssembly.Module(readFileSync(options.path));
  if (options.validate) return 0;

  const wasi = await createWasi(options);
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: wasi.wasiImport,
  });
  const entry = options.invoke ?? '_start';
  if (typeof instance.exports[entry] !== 'function')
    throw new Error(`no function named '${entry}' is exported`);
  if (options.invoke) return invoke(wasi, instance, options.invoke);
  wasi.start(instance);
  return 0;
}

function report(path, error) {
  if (error instanceof WebAssembly.Exception)
    fail(TRAP_STATUS, `${path}: trap: uncaught exception`);
  // Engines report an exhausted call stack as a RangeError.
  const frames = String(error.stack).match(/^ +at .*wasm:\/\/.*$/gm) ?? [];
  if (error instanceof WebAssembly.RuntimeError || frames.length > 0)
    fail(
        TRAP_STATUS, [`${path}: trap: ${error.message}`, ...frames].join('\n'));
  fail(FAILURE_STATUS, `${path}: ${error.message}`);
}

if (parseInt(process.versions.node, 10) < 20)
  setFlagsFromString('--experimental-wasm-return-call');
// Node 20 crashes if it collects garbage within one of V8's fast calls to WASI,
// as it does once a program's memory has grown by tens of megabytes.
setFlagsFromString('--no-turbo-fast-api-calls');
// Node ignores SIGPIPE. Removing its last listener restores the default, so a
// program ends when nothing reads its output.
process.on('SIGPIPE', () => {}).removeAllListeners('SIGPIPE');

const options = parseArguments(process.argv.slice(2));
try {
  process.exit(await run(options));
} catch (error) {
  report(options.path, error);
}
