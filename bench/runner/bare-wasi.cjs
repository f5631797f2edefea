// The least that runs a module under node:wasi, with the current directory.

'use strict';

const {readFileSync} = require('node:fs');
const {WASI} = require('node:wasi');

const args = process.argv.slice(2);
const options = {
  version: 'preview1',
  args,
  preopens: {'.': '.'}
};
const wasi = new WASI(options);
wasi.start(new WebAssembly.Instance(
    new WebAssembly.Module(readFileSync(args[0])),
    {wasi_snapshot_preview1: wasi.wasiImport}));
