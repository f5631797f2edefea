// Where Node starts, in the main thread and in each worker.
// docs/internals/runner.md says how the files of this folder fit together.
//
// A test suite starts the runner thousands of times, and Node's loaders take
// longer to find a dozen files than the runner takes to run a small program. So
// the other files are CommonJS, and get this simple `require`.

'use strict';

const {readFileSync} = require('node:fs');
const {compileFunction} = require('node:vm');

/** @type {Map<string, any>} */
const loaded = new Map();

/** @param {string} name A file of this folder, as `./NAME`. */
function evaluate(name) {
  const filename = __dirname + name.slice(1), file = {exports: {}};
  const parameters = ['require', 'module', '__dirname'];
  compileFunction(readFileSync(filename, 'utf8'), parameters, {filename})(
      load, file, __dirname);
  return file.exports;
}

/** @param {string} name */
function load(name) {
  if (!loaded.has(name))
    loaded.set(name, name.startsWith('./') ? evaluate(name) : require(name));
  return loaded.get(name);
}

load(load('./shared.cjs').isWorker ? './worker.cjs' : './command.cjs');
