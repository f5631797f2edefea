"""Compiles each case of a table: `OUTCOME | FLAGS | SOURCE`, with `\\n` for a line break.

OUTCOME is `valid`, or words of the one error, which must come with status 1 and no output.
"""

import sys
from pathlib import Path

from harness.process import attempt, run
from harness.toolchain import runner_command

table, folder = Path(sys.argv[1]), Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
obj, failures, count = folder / "x.o", 0, 0
for line in table.read_text(encoding="utf-8").splitlines():
    if " | " not in line:
        continue
    outcome, flags, text = (part.strip() for part in line.split("|", 2))
    is_c = flags.startswith("cc ")
    source = folder / ("x.c" if is_c else "x.ll")
    source.write_text(text.replace("\\n", "\n"), encoding="utf-8")
    tool = ["stackvm-cc", "-c"] if is_c else ["stackvm-llc", "-filetype=obj"]
    triple = [] if is_c or flags == "no-triple" else ["-mtriple=wasm32-wasip1"]
    options = [word for word in flags.split() if word.startswith("-")]
    obj.unlink(missing_ok=True)
    result = attempt([*tool, *triple, *options, source, "-o", obj])
    errors = [e for e in result.stderr.splitlines() if "error: " in e.lower()]
    count += 1
    if outcome == "valid" and result.status == 0:
        run([*runner_command(), "--validate", obj])
    elif result.status != 1 or len(errors) != 1 or outcome not in errors[0] or obj.exists():
        failures += 1
        print(f"{line}\n  {result.outcome}: {result.stderr}")
sys.exit(1 if failures or not count else 0)
