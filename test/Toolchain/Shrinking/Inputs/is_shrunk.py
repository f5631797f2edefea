"""usage: is_shrunk.py yes|no MODULE

Fails unless every call in the module has the shortest form, or for "no" unless some are padded.
"""

import re
import sys

from harness import process


def main():
    wanted, module = sys.argv[1:]
    code = process.run(["llvm-objdump", "--disassemble", module]).stdout
    calls = re.findall(r": 10((?: \w\w)+) +\tcall\b", code)
    assert calls, "the module has no call"
    padded = any(call.endswith(" 00") and len(call) > len(" 00") for call in calls)
    return int(padded == (wanted == "yes"))


if __name__ == "__main__":
    process.exit_with(main)
