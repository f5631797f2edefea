"""usage: LINK -Wl,--trace | all_by_stackvm.py

Fails unless each file in the linker's trace is an object that StackVM made, or bitcode, whose
code the link generates. Prints how many there are of each, for each library.
"""

import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from harness import process


@cache
def members(archive):
    """Map each name in an archive to the contents of the members of that name."""
    data, found, long_names, position = Path(archive).read_bytes(), {}, b"", len("!<arch>\n")
    while position < len(data):
        name, size = data[position : position + 16].strip(), int(data[position + 48 :][:10])
        content = data[position + 60 : position + 60 + size]
        position += 60 + size + size % 2
        if name == b"//":
            long_names = content
        elif name[1:].isdigit():
            name = long_names[int(name[1:]) :].partition(b"\n")[0]
        found.setdefault(name.decode().removesuffix("/"), []).append(content)
    return found


def main():
    counts = Counter()
    for line in sys.stdin.read().splitlines():
        member = re.fullmatch(r"(.*\.(?:a|rlib))\((.*)\)", line)
        # The object that LTO writes is gone by now. The module's producers speak for it.
        if not member and ".lto." in line:
            continue
        contents = members(member[1])[member[2]] if member else [Path(line).read_bytes()]
        for content in contents:
            kind = "bitcode" if content.startswith(b"BC") else "objects"
            if kind == "objects" and not re.search(rb"(?s)processed-by.*StackVM", content):
                raise process.HarnessError(f"StackVM did not compile {line}")
        counts[Path(member[1] if member else line).name, kind] += 1
    for (name, kind), count in sorted(counts.items()):
        print(f"{name}: {count} {kind}")
    return 0


if __name__ == "__main__":
    process.exit_with(main)
