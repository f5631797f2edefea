"""The command line that %check and %round-trip share: FILE [FLAG...]."""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.flags import flags_for
from harness.paths import BUILD
from harness.toolchain import VERIFY, to_ir

SCRATCH = BUILD / "test" / "scratch"


@dataclass(frozen=True)
class Case:
    """A test's IR at one level, its llc flags, and an empty folder to work in."""

    ir: Path
    level: str
    flags: Sequence[str]
    folder: Path


def for_each_level(description: str | None, test: Callable[[Case], None]) -> int:
    """Run `test` at -O0 and -O2, or at the one level that the flags name."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", type=Path, help="C, C++ or LLVM IR")
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="flags for llc")
    args = parser.parse_args()
    flags = flags_for(args.file, args.flags)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for level in [flags.level] if flags.level else ["O0", "O2"]:
        folder = Path(tempfile.mkdtemp(prefix=f"{args.file.stem}.{level}.", dir=SCRATCH))
        ir = to_ir(args.file, folder / "input.bc", level, flags.clang)
        test(Case(ir, level, [VERIFY, *flags.llc], folder))
        # A failure leaves the folder, so that the command in its message can be repeated.
        shutil.rmtree(folder)
    return 0
