"""Build examples/workspace for release with cargo and with cargo stackvm, in the same run.

Prints a table of medians for each target, and fails if a ratio is over its limit.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from harness.objects import code_size, made_by_stackvm, require_stackvm
from harness.paths import BUILD, ROOT, llvm_tool
from harness.process import Command, HarnessError, exit_with, run
from harness.rust import RUSTC

WASI = "wasm32-wasip1"
TARGETS = (WASI, "wasm32-unknown-unknown")
STOCK, STACKVM = ("cargo",), ("cargo", "stackvm")
CODE_LIMIT, TIME_LIMIT = 0.93, 1.0
LOG_LINES = 400_000

Pairs = Sequence[tuple[float, float]]


def _timed(command: Command) -> tuple[float, float]:
    """Return the elapsed seconds, and the CPU seconds of the command and all that it starts."""
    start = time.perf_counter()
    result = run(command, timeout=3600)
    return time.perf_counter() - start, result.cpu_seconds


def _folder(cargo: Sequence[str]) -> Path:
    """Name a side's output. Both names are as long, since modules hold paths."""
    return Path("old" if cargo == STOCK else "new")


def _options(cargo: Sequence[str], target: str) -> list[str]:
    return ["--release", f"--target={target}", f"--target-dir={_folder(cargo)}"]


def _build(cargo: Sequence[str], target: str) -> tuple[float, float]:
    """Time a build from nothing, with the host's macros and build scripts."""
    shutil.rmtree(_folder(cargo), ignore_errors=True)
    return _timed([*cargo, "build", *_options(cargo, target)])


def _row(title: str, pairs: Pairs, form: str, limit: float | None = None) -> bool:
    """Print a row, and return whether it is within its limit."""
    ratio = median(new / old for old, new in pairs)
    old, new = (form.format(median(side)) for side in zip(*pairs, strict=True))
    is_within = limit is None or ratio <= limit
    verdict = "" if limit is None else f"{limit:.2f}x{'' if is_within else ', MISSED'}"
    print(f"| {title} | {old} | {new} | {ratio:.3f}x | {verdict} |", flush=True)
    return is_within


def _run_times(modules: Sequence[Path], runs: int) -> Pairs:
    """Give both programs one log, check that they agree, and return their CPU seconds."""
    lines = (f"GET /é/{n % 997} {200 + n % 4 * 100} 0.{n}s\n" for n in range(LOG_LINES))
    Path("log").write_text("".join(lines), encoding="utf-8")
    pairs = []
    for _ in range(runs):
        old, new = (run(["sh", "-c", 'exec stackvm-run "$0" < log', path]) for path in modules)
        if old.stdout != new.stdout or "/é/996" not in new.stdout:
            raise HarnessError("the two programs print different reports")
        pairs.append((old.cpu_seconds, new.cpu_seconds))
    return pairs


def _measure(target: str, runs: int) -> bool:
    """Print a target's table, and return whether it is within the limits."""
    # With the cache empty, a program with no code costs what the standard library does.
    once, _ = _timed([*STACKVM, "build", "--manifest-path=../empty/Cargo.toml", "--target", target])
    builds = []
    for index in range(runs):
        order = (STOCK, STACKVM) if index % 2 else (STACKVM, STOCK)
        builds.append({cargo: _build(cargo, target) for cargo in order})
    old, new = (_folder(cargo) / target / "release" / "report.wasm" for cargo in (STOCK, STACKVM))
    require_stackvm(new)
    if made_by_stackvm(old):
        raise HarnessError(f"{old} is not stock's")

    print(f"\n| `{target}` | Stock | StackVM | Ratio | Limit |\n|---|--:|--:|--:|--:|")
    within = [
        _row(title, [(b[STOCK][n], b[STACKVM][n]) for b in builds], "{:.1f} s", TIME_LIMIT)
        for n, title in enumerate(("Build, elapsed", "Build, CPU time"))
    ]
    if target == WASI:
        _row("Run, CPU time", _run_times((old, new), 3 * runs), "{:.2f} s")
    _row("Module", [(old.stat().st_size, new.stat().st_size)], "{:,} B")
    within.append(_row("Code", [(code_size(old), code_size(new))], "{:,} B", CODE_LIMIT))
    relink = ["--package=report", "--bin=report", "--", "-Clink-arg=--no-shrink"]
    run([*STACKVM, "rustc", *_options(STACKVM, target), *relink])
    _row("Code, with `--no-shrink`", [(code_size(old), code_size(new))], "{:,} B")
    print(f"| The standard library, once | | {once:.1f} s | | |")
    return all(within)


def main() -> int:
    """Measure each target in a copy of the workspace, with a cache that starts empty."""
    parser = argparse.ArgumentParser(prog="scripts/bench-cargo", description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="pairs of builds; 3 by default")
    parser.add_argument("--target", choices=TARGETS, help="measure only this target")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    for name in [name for name in os.environ if name.startswith(("CARGO_", "RUST"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "PATH": os.pathsep.join([str(BUILD / "bin"), str(RUSTC.parent), os.environ["PATH"]]),
            "CARGO_HOME": str(BUILD / "cargo" / "workspace"),
            "STACKVM_CACHE": str(Path(folder, "cache")),
            # Stock's clang has no C library. cargo stackvm names its own two tools.
            "TARGET_CC": llvm_tool("clang"),
            "TARGET_AR": llvm_tool("llvm-ar"),
            "TARGET_CFLAGS": "-ffreestanding",
        }
        run(["cargo", "new", "--vcs=none", Path(folder, "empty")])
        os.chdir(shutil.copytree(ROOT / "examples" / "workspace", Path(folder, "workspace")))
        targets = [options.target] if options.target else TARGETS
        within = [_measure(target, options.runs) for target in targets]
    return 0 if all(within) else 1


if __name__ == "__main__":
    exit_with(main)
