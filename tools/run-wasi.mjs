#!/usr/bin/env node
// Starts the runner from a source tree, where there is no stackvm-run.

import './runner/main.cjs';
