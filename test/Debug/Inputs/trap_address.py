"""Prints the address of the trap that the runner reported on standard input.

Engines count from the module's start, and DWARF from the code section's.
"""

import re
import subprocess
import sys

offset = int(re.search(r"wasm-function\[\d+\]:(0x\w+)", sys.stdin.read())[1], 16)
headers = subprocess.check_output(["llvm-readobj", "--sections", sys.argv[1]], text=True)
print(hex(offset - int(re.search(r"CODE.*\s+Size: \d+\s+Offset: (\d+)", headers)[1])))
