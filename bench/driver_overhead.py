"""Measures what stackvm-cc adds to a compile: its own start, and loading the plugin."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness.paths import BUILD
from harness.process import exit_with, run
from harness.toolchain import CLANG

PAIRS = 51


def main() -> int:
    """Compile one small function with each compiler in turn, and print the medians."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "small.c")
        source.write_text("int next(int n) { return n + 1; }\n", encoding="utf-8")
        job = ["-O2", "-c", str(source), "-o", str(source.with_suffix(".o"))]
        commands = ([*CLANG, *job], [str(BUILD / "bin" / "stackvm-cc"), *job])
        pairs = [[run(command).cpu_seconds * 1000 for command in commands] for _ in range(PAIRS)]
    plain = median(clang for clang, _ in pairs)
    added = median(driver - clang for clang, driver in pairs)
    print(f"clang takes {plain:.1f} ms of CPU time, and stackvm-cc adds {added:.1f} ms")
    return 0


if __name__ == "__main__":
    exit_with(main)
