// Runs a wasip2 command through jco's transpiler and its WASI.
//
// usage: run-component.cjs NODE_MODULES COMPONENT [ARG...]

'use strict';

const fs = require('node:fs');
const {createRequire} = require('node:module');
const {resolve} = require('node:path');
const {pathToFileURL} = require('node:url');

async function main() {
  const [packages, component] = process.argv.splice(2, 2);
  const load = createRequire(`${packages}/`);
  const {transpile, writeFiles} = load('@bytecodealliance/jco-transpile');
  const outDir = resolve(`${component}.transpiled`);
  fs.rmSync(outDir, {recursive: true, force: true});
  await writeFiles(
      (await transpile(
           component, {name: 'command', outDir, bindgenEnableWasmExnref: true}))
          .files);
  fs.symlinkSync(packages, `${outDir}/node_modules`);
  fs.writeFileSync(`${outDir}/package.json`, '{"type": "module"}');
  // As on the other engines, the program gets only the current directory.
  load('@bytecodealliance/preview2-shim/filesystem')._setPreopens({
    '/': process.cwd()
  });
  await (await import(pathToFileURL(`${outDir}/command.js`))).run.run();
}

main();
