#!/usr/bin/env node
// Starts the runner of this tree's build under the Node that runs this file.

import {existsSync} from 'node:fs';

const folder = new URL('../build/lib/stackvm/runner/', import.meta.url);
if (!existsSync(new URL('system.node', folder))) {
  console.error('run-wasi: the runner is not built; run scripts/build runner');
  process.exit(1);
}
await import(new URL('main.cjs', folder).href);
