"""usage: run_programs.py FOLDER NODE [FLAG]

Builds the benchmark's C and C++ programs with stackvm-emcc, unwinding as FLAG says. Each must
print what its native build prints. $STACKVM_PROGRAMS names some of them, with commas.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import check_cache

from bench import inputs
from bench.programs import PROGRAMS, Program
from harness import objects, paths, process

DRIVERS = {".c": "stackvm-emcc", ".cpp": "stackvm-em++"}
LEVELS = (["-O0"], ["-O2", "-g"])
# The programs were written for a native stack and heap.
LINK = ["-sSTACK_SIZE=8MB", "-sALLOW_MEMORY_GROWTH", "-Wl,--fatal-warnings,--trace"]


def build_and_run(program: Program, flags: list[str], folder: str, node: str) -> float:
    """Return the CPU seconds that it took, or raise HarnessError."""
    driver = DRIVERS[program.driver.suffix]
    obj = Path(folder, f"{program.name}{flags[0]}.o")
    script = obj.with_suffix(".js")
    # Of its flags for WASI, leave out the setjmp.h that never jumps.
    own = [*program.flags, *(f for f in program.wasi_flags if not f.startswith("-isystem"))]
    if program.needs_simd:
        own.append("-msimd128")
    compiled = process.run([driver, *flags, *own, "-c", program.driver, "-o", obj])
    objects.require_stackvm(obj)

    # The first link of each kind builds the system libraries.
    linked = process.run([driver, *flags, *LINK, obj, "-o", script], timeout=3600)
    members = [line for line in linked.stdout.splitlines() if ".a(" in line]
    ours = (str(check_cache.folder()), str(paths.BUILD / "lib" / "stackvm"))
    if not members or not all(member.startswith(ours) for member in members):
        raise process.HarnessError(f"{script} was not linked from our cache:\n{linked.stdout}")

    ran = process.run([node, script])
    if ran.stdout != inputs.native_answer(program):
        raise process.HarnessError(f"{script} printed:\n{ran.stdout}")
    return compiled.cpu_seconds + linked.cpu_seconds + ran.cpu_seconds


def chosen_programs(catches: bool) -> list[Program]:
    known = {program.name: program for program in PROGRAMS if not program.is_rust}
    names = os.environ.get("STACKVM_PROGRAMS", ",".join(known)).split(",")
    if unknown := [name for name in names if name not in known]:
        raise process.HarnessError(f"no program '{unknown[0]}'; there are {', '.join(known)}")
    chosen = (known[name] for name in names)
    return [p for p in chosen if catches or not (p.throws and p.driver.suffix == ".cpp")]


def main() -> int:
    folder, node, *unwinding = sys.argv[1:]
    inputs.FOLDER.mkdir(exist_ok=True)

    def passes(program: Program) -> bool:
        right = True
        for level in LEVELS:
            case = " ".join([program.name, *level, *unwinding])
            try:
                seconds = build_and_run(program, [*level, *unwinding], folder, node)
                print(f"ok    {case} ({seconds:.0f} s)", flush=True)
            except process.HarnessError as error:
                print(f"WRONG {case}\n{error}", flush=True)
                right = False
        return right

    # Without a flag, Emscripten catches no C++ exception.
    programs = chosen_programs(catches=bool(unwinding))
    with ThreadPoolExecutor(int(os.environ.get("EMCC_CORES", os.cpu_count()))) as pool:
        results = list(pool.map(passes, programs))
    return 0 if all(results) else 1


if __name__ == "__main__":
    process.exit_with(main)
