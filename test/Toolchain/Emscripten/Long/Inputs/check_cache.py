"""usage: check_cache.py

Fails unless StackVM made each compiled object in the cache of stackvm-emcc. An object from an
assembly file names no producer, and bitcode has no code yet.
"""

import re
from pathlib import Path

from harness import paths, process


def main() -> int:
    cache = Path(process.run(["stackvm-em-config", "CACHE"]).stdout.strip())
    checked = 0
    for library in (cache / "sysroot" / "lib").rglob("*.[ao]"):
        if "lto" in library.parent.name:
            continue
        dump = [paths.llvm_tool("llvm-readobj"), "--string-dump=producers", library]
        for member in re.split(r"^File: ", process.run(dump).stdout, flags=re.MULTILINE):
            if "processed-by" in member:
                assert "StackVM" in member.partition("processed-by")[2], member
                checked += 1
    print(f"StackVM made all {checked} compiled objects in {cache}")
    return 0 if checked else 1


if __name__ == "__main__":
    process.exit_with(main)
