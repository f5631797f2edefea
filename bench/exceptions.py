"""Run real programs that throw, in both encodings, against their native builds.

Prints StackVM's code size and compile time as ratios to the built-in backend's.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import median

from bench.inputs import FOLDER, bitcode, native_answer
from bench.programs import PROGRAMS, Program
from harness.engine import node_for
from harness.objects import code_size
from harness.process import HarnessError, exit_with, run
from harness.toolchain import STACKVM, STOCK, Backend, link

LEVELS = ("O0", "O2")
ENCODINGS = {"legacy": "-wasm-use-legacy-eh=true", "try_table": "-wasm-use-legacy-eh=false"}
COMMON_FLAGS = ("-disable-verify", "-exception-model=wasm", "-wasm-enable-eh", "-wasm-enable-sjlj")
RUN_SECONDS = 120


def _throwing(program: Program) -> Program:
    """Return the same library with its driver that throws."""
    name, suffix = f"{program.name}_throwing", program.driver.suffix
    flags = [*program.wasi_flags, "-fwasm-exceptions"]
    if suffix == ".c":
        flags = ["-mexception-handling"]
    return replace(program, name=name, file=name + suffix, wasi_flags=flags)


THROWING = [_throwing(p) for p in PROGRAMS if p.name in ("duktape", "json", "gtest")]


def _compare(program: Program, level: str, encoding: str, runs: int) -> str:
    """Check one build's output, and return its row of the table."""
    ir, flags = bitcode(program, level), [*COMMON_FLAGS, ENCODINGS[encoding]]

    def object_of(backend: Backend) -> Path:
        return FOLDER / f"{program.name}.{level}.{encoding}.{backend.name.lower()}.o"

    def seconds(backend: Backend) -> float:
        return run(backend.command(ir, object_of(backend), level, flags)).cpu_seconds

    ours = STACKVM.compile(ir, object_of(STACKVM), level, flags)
    linked = link([ours], ours.with_suffix(".wasm"))
    printed = run(linked.command(node=node_for(flags)), RUN_SECONDS).stdout
    if printed != (expected := native_answer(program)):
        raise HarnessError(f"{linked.path} printed {printed!r}; natively it prints {expected!r}")

    time = median(seconds(STACKVM) / seconds(STOCK) for _ in range(runs))
    size = code_size(ours) / code_size(object_of(STOCK))
    return f"| {program.name} | -{level} | {encoding} | {size:.2f} | {time:.2f} |"


def main() -> int:
    """Only a failure, never a figure, gives a status of 1."""
    parser = argparse.ArgumentParser(prog="scripts/bench-exceptions", description=__doc__)
    parser.add_argument("--runs", metavar="N", type=int, default=5, help="pairs of compiles (5)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    FOLDER.mkdir(parents=True, exist_ok=True)
    print("| Program | Level | Encoding | Code size | Compile time |\n|---|---|---|---|---|")
    for program in THROWING:
        for level in LEVELS:
            for encoding in ENCODINGS:
                print(_compare(program, level, encoding, args.runs), flush=True)
    return 0


if __name__ == "__main__":
    exit_with(main)
