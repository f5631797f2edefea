#!/usr/bin/env node
// Runs a WebAssembly module under Node's WASI, on Node 18 or later.

import {existsSync, readFileSync, realpathSync, statSync, writeSync} from 'node:fs';
import {basename, dirname, normalize, relative, resolve} from 'node:path';
import {setFlagsFromString} from 'node:v8';

// An installed launcher passes its own name.
const LAUNCHER = basename(process.argv0);
const NAME = LAUNCHER.startsWith('stackvm-') ? LAUNCHER : 'run-wasi';

const USAGE = `usage: ${
    NAME} [--dir FOLDER]... [--invoke NAME | --validate] MODULE [ARG...]

Runs MODULE with the standard streams, the environment and the current directory,
and exits with its status. A trap gives 134, and a module that does not load 1.

  --dir FOLDER   let the program read and write in FOLDER too
  --invoke NAME  call the export NAME and print its result; fail unless it is 0
  --validate     only compile the module
`;
const FAILURE_STATUS = 1;
const USAGE_STATUS = 2;
const TRAP_STATUS = 134;  // What a shell reports for abort().

const CURRENT_DESCRIPTOR = 3;  // The first after the standard streams.
const BAD_DESCRIPTOR = 8;      // WASI's EBADF.
// For each path that a call takes, which arguments are its folder's descriptor
// and its address. Its length follows the address.
const PATH_ARGUMENTS = {
  path_create_directory: [[0, 1]],
  path_filestat_get: [[0, 2]],
  path_filestat_set_times: [[0, 2]],
  path_link: [[0, 2], [4, 5]],
  path_open: [[0, 2]],
  path_readlink: [[0, 1]],
  path_remove_directory: [[0, 1]],
  path_rename: [[0, 1], [3, 4]],
  path_symlink: [[2, 3]],
  path_unlink_file: [[0, 1]],
};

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

function leadsOut(path) {
  return normalize(path).split('/')[0] === '..';
}

// The names that the program may use for the current directory and for
// `folders`, longest first. wasi-libc drops the slash that a path starts with.
function nameFolders(folders) {
  const here = process.cwd();
  // The shell's name for it may pass through a symbolic link.
  const {PWD = here} = process.env;
  const shells = isFolder(PWD) && realpathSync(PWD) === here ? PWD : here;
  return ['.', ...folders]
      .flatMap((folder, index) => {
        const real = realpathSync(folder);
        const absolute = [
          real, resolve(folder), resolve(shells, folder)
        ].filter((path) => isFolder(path) && realpathSync(path) === real);
        return [
          ...absolute.map((path) => path.slice(1)),
          ...[relative(here, real)].filter(leadsOut),
        ].map((name) => ({name, descriptor: CURRENT_DESCRIPTOR + index}));
      })
      .sort((a, b) => b.name.length - a.name.length);
}

// Whether `path`, which starts with the folder's `name`, means a file there.
// "/app/x" and "app/x" arrive alike, so the relative reading wins wherever it
// could find or create a file.
function isInFolder(path, name) {
  if (name !== '' && !`${path}/`.startsWith(`${name}/`)) return false;
  const rest = `./${path.slice(name.length)}`;
  if (leadsOut(rest)) return false;
  if (leadsOut(name)) return true;
  const top = name || path.split('/')[0];
  return !existsSync(path.length > top.length + 1 ? top : dirname(top));
}

// Shows the program one preopened folder, the current directory, and sends the
// paths that name another folder on to it. If wasi-libc saw those names, it
// would match relative paths against them too.
function routePaths({wasiImport}, folders, getMemory) {
  const names = nameFolders(folders);
  const {fd_prestat_get} = wasiImport;
  wasiImport.fd_prestat_get = (descriptor, address) =>
      descriptor > CURRENT_DESCRIPTOR ? BAD_DESCRIPTOR :
                                        fd_prestat_get(descriptor, address);

  // Makes the call once the first of `paths`, and then the others, are routed.
  function route(call, args, [first, ...others]) {
    if (!first) return call(...args);
    const [at, address] = first;
    const start = args[address] >>> 0;
    const bytes = Buffer.from(getMemory().buffer)
                      .subarray(start, start + args[address + 1]);
    const path = bytes.toString();
    const folder = args[at] === CURRENT_DESCRIPTOR &&
        names.find(({name}) => isInFolder(path, name));
    if (!folder) return route(call, args, others);

    let skipped = Buffer.byteLength(folder.name);
    while (bytes[skipped] === '/'.charCodeAt(0)) ++skipped;
    // The folder itself is ".", which borrows the path's last byte.
    const last = bytes.length - 1, saved = bytes[last];
    if (skipped > last) bytes.write('.', skipped = last);
    args[at] = folder.descriptor;
    args[address] += skipped;
    args[address + 1] -= skipped;
    const status = route(call, args, others);
    // Unless the call wrote its result over the path.
    if (bytes[last] === '.'.charCodeAt(0)) bytes[last] = saved;
    return status;
  }
  for (const [name, paths] of Object.entries(PATH_ARGUMENTS)) {
    const call = wasiImport[name];
    wasiImport[name] = (...args) => route(call, args, paths);
  }
}

async function createWasi({args, folders, invoke}, getMemory) {
  process.removeAllListeners('warning');  // "WASI is an experimental feature"
  const {WASI} = await import('node:wasi');
  // Only a warning, since a build's tests can outlive its sources.
  for (const folder of folders.filter((path) => !isFolder(path)))
    writeSync(2, `${NAME}: warning: --dir '${folder}' is not a folder\n`);
  const opened = folders.filter(isFolder);
  const preopens = {'.': '.'};
  opened.forEach((folder, index) => preopens[`/${index}`] = folder);
  const wasi =
      new WASI({version: 'preview1', args, env: process.env, preopens});
  routePaths(wasi, opened, getMemory);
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

  const wasi = await createWasi(options, () => instance.exports.memory);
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
