"""Runs a WASI module in a page of headless Chromium, and prints what it printed.

usage: run_in_chromium.py NODE_MODULES MODULE [ARG...]
"""

import base64
import json
import sys
import tempfile
from pathlib import Path

from chromium import output_of

PAGE = """<!doctype html><meta charset="utf-8"><pre id="output"></pre>
<script type="module">
import {ConsoleStdout, File, OpenFile, PreopenDirectory, WASI} from %(shim)s;
const print = (line) => document.getElementById('output').append(line + '\\n');
const wasi = new WASI(%(args)s, [], [
  new OpenFile(new File([])), ConsoleStdout.lineBuffered(print), ConsoleStdout.lineBuffered(print),
  new PreopenDirectory('.', new Map()),
], {debug: false});
try {
  const module = new WebAssembly.Module(Uint8Array.from(atob(%(bytes)s), (c) => c.charCodeAt(0)));
  const instance = new WebAssembly.Instance(module, {wasi_snapshot_preview1: wasi.wasiImport});
  print(`status ${wasi.start(instance)}`);
} catch (error) {
  print(error);
}
</script>
"""

packages, *args = sys.argv[1:]
values = {
    "shim": Path(packages, "@bjorn3/browser_wasi_shim/dist/index.js").as_uri(),
    "args": args,
    "bytes": base64.b64encode(Path(args[0]).read_bytes()).decode(),
}
with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    page.write_text(PAGE % {key: json.dumps(value) for key, value in values.items()})
    print(output_of(page), end="")
