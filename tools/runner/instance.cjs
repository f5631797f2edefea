// Gives a module its imports. Each thread has an instance of its own.

'use strict';

const {errorNumber} = require('./abi.cjs');
const {attach} = require('./memory.cjs');
const {lock, unlock} = require('./shared.cjs');

/**
 * A system call. It fails by throwing a refusal.
 * @typedef {(...args: any[]) => void} Call
 */

/** The file that has each of WASI's calls. */
const CALLS = {
  './io.cjs': `fd_read fd_write fd_pread fd_pwrite fd_seek fd_tell fd_close
      fd_renumber fd_fdstat_get fd_fdstat_set_flags fd_fdstat_set_rights fd_sync
      fd_datasync fd_advise fd_allocate fd_filestat_set_size sock_accept
      sock_recv sock_send sock_shutdown`,
  './paths.cjs': `path_open path_create_directory path_remove_directory
      path_unlink_file path_rename path_link path_symlink path_readlink`,
  './status.cjs': `fd_filestat_get fd_filestat_set_times path_filestat_get
      path_filestat_set_times`,
  './listing.cjs': 'fd_readdir',
  './process.cjs': `args_get args_sizes_get environ_get environ_sizes_get
      fd_prestat_get fd_prestat_dir_name proc_exit proc_raise random_get`,
  './clocks.cjs': 'clock_res_get clock_time_get sched_yield',
  './poll.cjs': 'poll_oneoff',
};
/** Threads call these often, and they need no lock. */
const LOCK_FREE = './clocks.cjs';

const FILES = new Map(Object.entries(CALLS).flatMap(
    ([file, names]) => names.split(/\s+/).map((name) => [name, file])));

/**
 * Returns the import for a call. Its file is loaded when it is first made.
 * @param {string} name
 * @param {string} file
 * @param {boolean} threaded
 */
function systemCall(name, file, threaded) {
  const locks = threaded && file !== LOCK_FREE;
  /** @type {Call | undefined} */
  let call;
  return (/** @type {unknown[]} */...args) => {
    try {
      if (locks) lock();
      (call ??= /** @type {Call} */ (require(file)[name]))(...args);
      return 0;
    } catch (error) {
      return errorNumber(error);
    } finally {
      if (locks) unlock();
    }
  };
}

/**
 * @param {import('./load.cjs').Program} program
 * @param {WebAssembly.ModuleImportDescriptor} wanted
 */
function importFor(program, {module, name, kind}) {
  const threaded = program.memory?.buffer instanceof SharedArrayBuffer;
  if (kind === 'memory' && program.memory) return program.memory;
  const file = FILES.get(name);
  if (module === 'wasi_snapshot_preview1' && file)
    return systemCall(name, file, threaded);
  if (module === 'wasi' && name === 'thread-spawn' && threaded)
    return (/** @type {number} */ argument) =>
               require('./threads.cjs').spawnThread(program, argument);
  throw new WebAssembly.LinkError(`the module imports the ${kind} '${
      name}' from '${module}', which is not part of WASI preview 1`);
}

/** @type {WebAssembly.Imports | undefined} */
let imports;

/** The exports of this thread's instance. */
const current = {
  exports: /** @type {WebAssembly.Exports} */ ({})
};

/** @param {import('./load.cjs').Program} program */
function instantiate(program) {
  if (!imports) {
    imports = Object.create(null);
    const all = /** @type {WebAssembly.Imports} */ (imports);
    for (const wanted of WebAssembly.Module.imports(program.module))
      (all[wanted.module] ??= Object.create(null))[wanted.name] =
          importFor(program, wanted);
  }
  // Backtraces are cut at ten frames otherwise.
  Error.stackTraceLimit = 200;
  if (program.memory) attach(program.memory);
  const {exports} = new WebAssembly.Instance(program.module, imports);
  if (exports.memory instanceof WebAssembly.Memory) attach(exports.memory);
  return current.exports = exports;
}

module.exports = {
  current,
  instantiate
};
