// usage: node engine.cjs ROUNDS MODULE...
//
// Runs each module once a round, in a new instance, and prints as JSON what
// each run printed and its CPU time. The modules take turns to go first. The
// host has no files and a clock that stands still, so that every run does the
// same.

'use strict';

const {readFileSync} = require('node:fs');

/** Under Valgrind, counter.c counts from the first of these to the second. */
const START_MARK = 0o776, STOP_MARK = 0o777;
const EBADF = 8;

/** What `proc_exit` throws. */
const EXIT = Symbol('exit');

/** @param {WebAssembly.Module} compiled */
function run(compiled) {
  let output = '', status = 0;
  const memory = () => Buffer.from(
      /** @type {WebAssembly.Memory} */ (exported.memory).buffer);
  const store = (/** @type {number[]} */...[address, value]) => {
    memory().writeUInt32LE(value, address);
    return 0;
  };
  /** @type {Record<string, (...values: number[]) => number>} */
  const calls = {
    // The one argument is an empty name.
    args_sizes_get: (count, size) => store(count, 1) + store(size, 4),
    args_get: (pointers, text) => store(pointers, text) + store(text, 0),
    environ_sizes_get: (count, size) => store(count, 0) + store(size, 0),
    clock_time_get: (_clock, _precision, time) =>
        store(time, 0) + store(time + 4, 1),
    random_get: () => 0,
    fd_write(_file, pieces, count, written) {
      const bytes = memory(), before = output.length;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const start = bytes.readUInt32LE(at), size = bytes.readUInt32LE(at + 4);
        output += bytes.toString('latin1', start, start + size);
      }
      return store(written, output.length - before);
    },
    proc_exit(code) {
      status = code;
      throw EXIT;
    },
  };
  for (const {name} of WebAssembly.Module.imports(compiled))
    calls[name] ??= () => EBADF;
  const exported =
      new WebAssembly.Instance(compiled, {wasi_snapshot_preview1: calls})
          .exports;

  const before = process.cpuUsage();
  process.umask(START_MARK);
  try {
    /** @type {Function} */ (exported._start)();
  } catch (thrown) {
    if (thrown !== EXIT) throw thrown;
  }
  process.umask(STOP_MARK);
  const {user, system} = process.cpuUsage(before);
  if (status !== 0) throw new Error(`exit status ${status}, after: ${output}`);
  return {output, seconds: (user + system) / 1e6};
}

const [rounds, ...paths] = process.argv.slice(2);
const modules = paths.map((path) => new WebAssembly.Module(readFileSync(path)));
const table = [];
for (let round = 0; round < Number(rounds); round++) {
  const row = [];
  for (let turn = 0; turn < modules.length; turn++) {
    const index = (round + turn) % modules.length;
    row[index] = run(modules[index]);
  }
  table.push(row);
}
console.log(JSON.stringify(table));
