"""Checks a page's listings against the compiler: check_listings.py PAGE LLC...

The page's `llvm` listing is the input. A listing marked `mir PASS` is the function's body
after that pass, and the one marked `asm` is part of the assembly.
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text(encoding="utf-8")
(_, _, source), *listings = re.findall(r"^```(llvm|mir|asm) ?(\S*)\n(.*?)^```", page, re.M | re.S)
assert len(listings) > 5, "the page has lost its listings"


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


for kind, stage, shown in listings:
    flag = f"-stop-after={stage}" if kind == "mir" else "-asm-verbose=false"
    command = [*sys.argv[2:], flag, "-o", "-"]
    real = subprocess.run(command, input=source, text=True, stdout=subprocess.PIPE, check=True)
    if kind == "mir":
        body = lines(real.stdout.split("\nbody:")[1])[1:-1]
        is_true = lines(shown) == [line for line in body if not line.startswith("bb.")]
    else:
        is_true = "\n".join(lines(shown)) in "\n".join(lines(real.stdout))
    if not is_true:
        sys.exit(f"the listing for {stage or kind} is out of date:\n{real.stdout}")
