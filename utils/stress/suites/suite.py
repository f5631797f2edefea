"""What a suite provides. A program is known by its seed."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from harness.paths import BUILD, llvm_tool
from harness.process import run
from stress.trial import Outcome, Trial

LEVELS = ("O0", "O2")
STRESS = BUILD / "stress"


class Suite(ABC):
    name: str
    default_count: int
    batch_size = 1
    flag_cycle = 1  # Seeds that are this far apart share their trials.
    is_portable = False  # Its modules name no target, so lli can run them.

    def select(self, seeds: range) -> range:
        """Do what is needed once for a run, and return the seeds that have a program."""
        return seeds

    def label(self, seed: int) -> str:
        return f"{self.name}-{seed}"

    def trials(self, seed: int) -> list[Trial]:
        return [Trial(level) for level in LEVELS]

    def answers(self, seeds: Sequence[int], folder: Path) -> dict[int, str | None]:
        """Return the line that each program prints, or None if any output will do.

        A program that is left out is skipped.
        """
        return dict.fromkeys(seeds)

    @abstractmethod
    def module(self, seeds: Sequence[int], level: str, folder: Path) -> Path | None:
        """Return IR that runs these programs in order, or None to skip them."""

    def excuses(self, seed: int, ir: Path, trial: Trial, outcome: Outcome, folder: Path) -> bool:
        """Tell whether a program's failure is the fault of the program or its answer."""
        return False


def cache_folder(name: str, *settings: object) -> Path:
    """Return a folder for what depends only on these settings and on LLVM's version."""
    version = run([llvm_tool("llvm-config"), "--version"]).stdout
    digest = hashlib.sha256(repr((version, settings)).encode()).hexdigest()[:8]
    folder = STRESS / "cache" / f"{name}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def publishing(path: Path) -> Iterator[Path]:
    """Give a file to write, which then becomes `path`: other runs see all of it or none."""
    draft = path.with_name(f"draft-{uuid4().hex}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def join_modules(modules: Sequence[Path], folder: Path) -> Path:
    joined = folder / "batch.bc"
    run([llvm_tool("llvm-link"), "--suppress-warnings", *modules, "-o", joined])
    return joined
