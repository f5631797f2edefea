"""usage: build_programs.py FOLDER

Builds the benchmark's C and C++ programs with the drivers, with real exceptions and setjmp.
Each must print what its native build prints.
"""

import sys
from pathlib import Path

from bench import inputs
from bench.programs import PROGRAMS
from harness import objects, process

DRIVERS = {".c": "stackvm-cc", ".cpp": "stackvm-c++"}
BUILDS = (["-O2"], ["-Os", "-flto"], ["-O2", "-flto=thin"])


def main():
    inputs.FOLDER.mkdir(exist_ok=True)
    failures = 0
    for program in PROGRAMS:
        if program.driver.suffix not in DRIVERS:
            continue
        macros = [flag for flag in program.wasi_flags if flag.startswith("-D")]
        compiler = [DRIVERS[program.driver.suffix], *program.flags, *macros, "-Wl,--fatal-warnings"]
        for flags in BUILDS:
            module = Path(sys.argv[1], f"{program.name}{''.join(flags)}.wasm")
            process.run([*compiler, *flags, program.driver, "-o", module])
            objects.require_stackvm(module)
            right = process.run(["stackvm-run", module]).stdout == inputs.native_answer(program)
            print("ok   " if right else "WRONG", program.name, *flags, flush=True)
            failures += not right
    return min(failures, 1)


if __name__ == "__main__":
    process.exit_with(main)
