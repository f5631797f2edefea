"""Time stackvm-run against bare node:wasi, on the same modules in the same run.

Prints the median ratio of each case's paired runs, and fails if one is over its limit.
"""

import argparse
import filecmp
import os
import random
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness.paths import BUILD
from harness.process import Command, HarnessError, exit_with, run

HERE = Path(__file__).parent
MEGABYTES = 100


@dataclass(frozen=True)
class Case:
    """A program of this folder, its arguments, and the most that it may cost."""

    title: str
    source: str
    arguments: Sequence[str]
    limit: float


CASES = (
    Case("Start a hello", "hello.c", (), 1.3),
    Case("Copy 100 MB, by `fread` of 64 KB", "copy.c", ("65536",), 1.5),
    Case("Copy 100 MB, by `fread` of 4 KB", "copy.c", ("4096",), 1.5),
    Case("Copy 100 MB, by `fread` of 100 bytes", "copy.c", ("100",), 1.5),
)


def _times(command: Command, case: Case) -> tuple[float, float]:
    """Run a case, check what it did, and return its elapsed and CPU seconds."""
    Path("output").unlink(missing_ok=True)
    start = time.perf_counter()
    result = run([*command, *case.arguments])
    elapsed = time.perf_counter() - start
    if result.stdout != "done\n" or (
        case.arguments and not filecmp.cmp("input", "output", shallow=False)
    ):
        raise HarnessError(f"{command[0]} got '{case.title}' wrong")
    return elapsed, result.cpu_seconds


def _measure(case: Case, runs: int) -> bool:
    """Print a case's row, and return whether it is within its limit."""
    run([BUILD / "bin" / "stackvm-cc", "-O2", HERE / case.source, "-o", "case.wasm"])
    ours: Command = [BUILD / "bin" / "stackvm-run", "case.wasm"]
    bare: Command = ["node", HERE / "bare-wasi.cjs", "case.wasm"]
    pairs = [(_times(ours, case), _times(bare, case)) for _ in range(runs)]
    elapsed, cpu = (median(a[kind] / b[kind] for a, b in pairs) for kind in (0, 1))
    milliseconds = 1000 * median(b[0] for _, b in pairs)
    print(f"| {case.title} | {milliseconds:.0f} ms | {elapsed:.2f} | {cpu:.2f} | {case.limit} |")
    return max(elapsed, cpu) <= case.limit


def main() -> int:
    """Print the table, and return the exit status."""
    parser = argparse.ArgumentParser(prog="scripts/bench-runner", description=__doc__)
    parser.add_argument("--runs", type=int, default=15, help="pairs of runs for each case")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")
    # stackvm-run keeps Node from reading these, which would slow only the other side.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    print(f"Node {run(['node', '--version']).stdout.strip()}\n")
    print("| Case | `node:wasi` | Elapsed | CPU time | Limit |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        os.chdir(folder)
        Path("input").write_bytes(random.Random(0).randbytes(MEGABYTES << 20))
        verdicts = [_measure(case, runs) for case in CASES]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    exit_with(main)
