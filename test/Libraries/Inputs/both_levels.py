"""usage: both_levels.py SOURCE STEM [FLAG]...

Builds a program with the drivers at -O0 and at -O2, and runs each in an empty folder. Both must
return 0 and print the same, which this prints.
"""

import shutil
import sys
from pathlib import Path

from harness import objects, process


def output_at(level, source, stem, flags):
    folder = Path(f"{stem}{level}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    driver = "stackvm-cc" if source.endswith(".c") else "stackvm-c++"
    module = folder / "program.wasm"
    process.run([driver, level, "-Werror", "-Wl,--fatal-warnings", *flags, source, "-o", module])
    objects.require_stackvm(module)
    return process.run(["env", f"--chdir={folder}", "stackvm-run", module], timeout=60).stdout


def main():
    source, stem, *flags = sys.argv[1:]
    first, second = (output_at(level, source, stem, flags) for level in ("-O0", "-O2"))
    if first != second:
        raise process.HarnessError(f"-O0 printed:\n{first}-O2 printed:\n{second}")
    print(first, end="")
    return 0


if __name__ == "__main__":
    process.exit_with(main)
