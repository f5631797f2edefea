"""Runs a recipe once, and keeps what it installs."""

import fcntl
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.paths import CACHE, llvm_tool
from harness.process import run
from sysroot.sources import Source

# Stands in a command for the folder in which it runs.
WORK = "{work}"
STEP_SECONDS = 3600

Inputs = Mapping[str, "Source | Recipe"]


@dataclass(frozen=True)
class Recipe:
    """Commands that leave their products in the folder `out`.

    They run in a temporary folder, which holds a link to each of `inputs`. So no build system
    meets a path of the user's, which may have spaces in it.
    """

    name: str
    title: str
    inputs: Inputs
    commands: Sequence[Sequence[str]]
    files: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[Path], None] | None = None

    def digest(self) -> str:
        """Return a hash of all that the products depend on."""
        compiler = run([llvm_tool("clang"), "--version"]).stdout
        inputs = {name: part.digest() for name, part in self.inputs.items()}
        facts = repr((compiler, inputs, self.commands, self.files))
        return hashlib.sha256(facts.encode()).hexdigest()[:16]

    def folder(self) -> Path:
        """Return the folder of the products, after making them if the cache has none."""
        kept = CACHE / "bitcode" / f"{self.name}-{self.digest()}"
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            with kept.with_name(f"{kept.name}.lock").open("wb") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not kept.exists():
                    self._make(kept)
        return kept

    def _make(self, kept: Path) -> None:
        inputs = {name: part.folder() for name, part in self.inputs.items()}
        print(f"Compiling {self.title}. This is done once.", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(prefix="stackvm-") as name:
            work = Path(name)
            for link, target in inputs.items():
                (work / link).symlink_to(target)
            for file, text in self.files.items():
                (work / file).write_text(text, encoding="utf-8")
            if self.prepare:
                self.prepare(work)
            for command in self.commands:
                words = [word.replace(WORK, name) for word in command]
                run([*_clean_environment(work), *words], STEP_SECONDS)
            partial = kept.with_name(f"{kept.name}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            shutil.copytree(work / "out", partial)
            partial.rename(kept)


def _clean_environment(work: Path) -> list[str]:
    """Return the start of a command that runs in `work`, and sees none of the user's flags."""
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0))
    return [
        *("env", "--ignore-environment", f"--chdir={work}", f"PATH={os.environ['PATH']}"),
        *(f"MAKEFLAGS=-j{jobs}", f"CMAKE_BUILD_PARALLEL_LEVEL={jobs}"),
    ]
