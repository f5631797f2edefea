"""usage: build_programs.py FOLDER [PROGRAM...]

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
    names = sys.argv[2:]
    for program in PROGRAMS:
        if program.is_rust or program.throws or (names and program.name not in names):
            continue
        # Of its flags for WASI, leave out the setjmp.h that never jumps.
        wasi = [flag for flag in program.wasi_flags if not flag.startswith("-isystem")]
        if program.needs_simd:
            wasi.append("-msimd128")
        compiler = [DRIVERS[program.driver.suffix], *program.flags, *wasi]
        for flags in BUILDS:
            module = Path(sys.argv[1], f"{program.name}{''.join(flags)}.wasm")
            built = process.run([*compiler, *flags, program.driver, "-o", module])
            # Not --fatal-warnings: under LTO, the optimiser warns of SIMDe's loop pragmas.
            assert "signature mismatch" not in built.stderr, built.stderr
            objects.require_stackvm(module)
            right = process.run(["stackvm-run", module]).stdout == inputs.native_answer(program)
            print("ok   " if right else "WRONG", program.name, *flags, flush=True)
            failures += not right
    return min(failures, 1)


if __name__ == "__main__":
    process.exit_with(main)
