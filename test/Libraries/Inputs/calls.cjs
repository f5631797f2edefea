// usage: node calls.cjs MODULE EXPORT...
//
// Calls exports in turn, as a host that knows nothing of `_start` might. An
// exception from one is reported, and the next is called.

'use strict';

const fs = require('node:fs');

const [path, ...names] = process.argv.slice(2);
const compiled = new WebAssembly.Module(fs.readFileSync(path));

/** @type {Record<string, Function>} */
const calls = {};
for (const {name} of WebAssembly.Module.imports(compiled))
  calls[name] = () => 8;  // EBADF.
calls.fd_write = (/** @type {number[]} */...[file, pieces, count, written]) => {
  const {buffer} = /** @type {WebAssembly.Memory} */ (exported.memory);
  const words = new Uint32Array(buffer);
  let total = 0;
  for (let at = pieces / 4; at < pieces / 4 + 2 * count; at += 2)
    total +=
        fs.writeSync(file, new Uint8Array(buffer, words[at], words[at + 1]));
  words[written / 4] = total;
  return 0;
};

const exported =
    new WebAssembly.Instance(compiled, {wasi_snapshot_preview1: calls}).exports;
for (const name of names) {
  try {
    /** @type {Function} */ (exported[name])();
  } catch (thrown) {
    fs.writeSync(
        1, `${name} threw ${Object.prototype.toString.call(thrown)}\n`);
  }
}
