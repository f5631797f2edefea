"""Measures how StackVM's time grows when a shape of scale.py grows tenfold."""

import statistics
from pathlib import Path

from bench.inputs import FOLDER
from bench.measure import LLC_FLAGS
from bench.results import Scaling
from bench.scale import SHAPES
from harness.objects import require_stackvm
from harness.paths import llvm_tool
from harness.process import Result, run
from harness.toolchain import STACKVM, runner_command

LEVELS = ("O0", "O2")
SIZES = {
    "block": 30_000,
    "chain": 100_000,
    "live": 39_000,
    "switch": 25_000,
    "loops": 5_000,
    "diamonds": 15_000,
    "irreducible": 15_000,
    "goto": 15_000,
    "phis": 19_000,
    "results": 20_000,
    "functions": 19_000,
    "structs": 15_000,
    "lanes": 20_000,
    "compress": 10_000,
}
SHAPE_FLAGS = {"results": ("-mattr=+multivalue", "-target-abi=experimental-mv")}
# LLVM's text parser is quadratic in a table of block addresses, before any backend runs.
SHAPES_AS_BITCODE = ("goto",)

MAX_GROWTH = 15
MAX_SECONDS = 10
MAX_BYTES = 10**9
# A compile that is this many times past a limit is stopped, and counts as a failure.
PATIENCE = 4


def exceeded_limits(entry: Scaling) -> list[str]:
    """Name the limits that a measurement is past."""
    over = {
        f"{MAX_GROWTH}x": entry.growth > MAX_GROWTH,
        f"{MAX_SECONDS} s": entry.seconds > MAX_SECONDS,
        f"{MAX_BYTES / 1e9:g} GB": entry.peak_bytes > MAX_BYTES,
    }
    return [limit for limit, exceeded in over.items() if exceeded]


def _generate(shape: str, size: int) -> Path:
    path = FOLDER / "scaling" / f"{shape}.{size}.ll"
    path.parent.mkdir(exist_ok=True)
    # Line by line: a child's peak memory is never reported as less than ours.
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in SHAPES[shape](size))
    if shape not in SHAPES_AS_BITCODE:
        return path
    run([llvm_tool("llvm-as"), path])
    return path.with_suffix(".bc")


def measure_scaling(shape: str, level: str, runs: int) -> Scaling:
    """Compile the shape at its two sizes in turn, and check that the objects are valid."""
    size = SIZES[shape]
    small, large = _generate(shape, size // 10), _generate(shape, size)
    flags = [*LLC_FLAGS, *SHAPE_FLAGS.get(shape, ())]

    def compile_once(ir: Path) -> Result:
        llc = STACKVM.command(ir, ir.with_suffix(".o"), level, flags)
        return run(["prlimit", f"--as={PATIENCE * MAX_BYTES}", *llc], PATIENCE * MAX_SECONDS)

    pairs = [(compile_once(small), compile_once(large)) for _ in range(runs)]
    for ir in (small, large):
        require_stackvm(ir.with_suffix(".o"))
        run([*runner_command(), "--validate", ir.with_suffix(".o")])
    return Scaling(
        shape=shape,
        level=level,
        size=size,
        tenth_seconds=statistics.median(tenth.cpu_seconds for tenth, _ in pairs),
        seconds=statistics.median(full.cpu_seconds for _, full in pairs),
        growth=statistics.median(full.cpu_seconds / tenth.cpu_seconds for tenth, full in pairs),
        peak_bytes=statistics.median(full.peak_bytes for _, full in pairs),
    )
