"""usage: run_programs.py FOLDER NODE [FLAG]

Builds the benchmark's C and C++ programs with stackvm-emcc, unwinding as FLAG says. Each must
print what its native build prints.
"""

import sys
from pathlib import Path

from bench import inputs
from bench.programs import PROGRAMS, Program
from harness import objects, process

DRIVERS = {".c": "stackvm-emcc", ".cpp": "stackvm-em++"}
LEVELS = (["-O0"], ["-O2", "-g"])
# The programs were written for a native stack and heap.
MEMORY = ["-sSTACK_SIZE=8MB", "-sALLOW_MEMORY_GROWTH"]


def runs_right(program: Program, flags: list[str], folder: str, node: str) -> bool:
    driver = DRIVERS[program.driver.suffix]
    obj = Path(folder, f"{program.name}{flags[0]}.o")
    script = obj.with_suffix(".js")
    # Of its flags for WASI, leave out the setjmp.h that never jumps.
    own = [*program.flags, *(f for f in program.wasi_flags if not f.startswith("-isystem"))]
    if program.needs_simd:
        own.append("-msimd128")
    process.run([driver, *flags, *own, "-c", program.driver, "-o", obj])
    objects.require_stackvm(obj)
    # The first link of each kind builds the system libraries.
    process.run([driver, *flags, *MEMORY, "-Wl,--fatal-warnings", obj, "-o", script], timeout=3600)
    return process.run([node, script]).stdout == inputs.native_answer(program)


def main() -> int:
    folder, node, *unwinding = sys.argv[1:]
    inputs.FOLDER.mkdir(exist_ok=True)
    failures = 0
    for program in PROGRAMS:
        # By default, Emscripten catches no C++ exception.
        needs_catch = program.throws and program.driver.suffix == ".cpp"
        if program.is_rust or (needs_catch and not unwinding):
            continue
        for level in LEVELS:
            try:
                right = runs_right(program, [*level, *unwinding], folder, node)
            except process.HarnessError as error:
                print(error)
                right = False
            print("ok   " if right else "WRONG", program.name, *level, *unwinding, flush=True)
            failures += not right
    return min(failures, 1)


if __name__ == "__main__":
    process.exit_with(main)
