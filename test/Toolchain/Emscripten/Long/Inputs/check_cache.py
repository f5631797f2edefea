"""usage: check_cache.py [LIBRARY...]

Fails unless StackVM made each compiled object in the cache of stackvm-emcc, and the cache has
the libraries named. An object from an assembly file names no producer, and bitcode has no code
yet.
"""

import re
import sys
from pathlib import Path

from harness import paths, process


def folder() -> Path:
    """Return the folder of the system libraries."""
    return Path(process.run(["stackvm-em-config", "CACHE"]).stdout.strip(), "sysroot", "lib")


def main() -> int:
    checked = []
    for library in folder().rglob("*.[ao]"):
        # Such a folder's archives mix bitcode with objects.
        if "lto" in library.parent.name:
            continue
        dump = [paths.llvm_tool("llvm-readobj"), "--string-dump=producers", library]
        for member in re.split(r"^File: ", process.run(dump).stdout, flags=re.MULTILINE):
            if "processed-by" in member:
                assert "StackVM" in member.partition("processed-by")[2], member
                checked.append(library.name)
    assert checked and set(sys.argv[1:]) <= set(checked), sorted(set(checked))
    print(f"StackVM made all {len(checked)} compiled objects of {len(set(checked))} libraries")
    return 0


if __name__ == "__main__":
    process.exit_with(main)
