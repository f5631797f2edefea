"""Modules from llvm-stress. They have no defined result, so they are only validated."""

from collections.abc import Sequence
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import run
from stress.suites.suite import LEVELS, Suite, join_modules
from stress.trial import Trial

SIZE = 1000
LINK_FLAGS = ("-mexec-model=reactor", "-Wl,--export-dynamic")


class LlvmStressSuite(Suite):
    name = "llvm-stress"
    default_count = 1_000
    batch_size = 10

    def trials(self, seed: int) -> list[Trial]:
        return [
            Trial(level, flags, LINK_FLAGS, run_seconds=None)
            for flags in ((), ("-mattr=+simd128",))
            for level in LEVELS
        ]

    def module(self, seeds: Sequence[int], level: str, folder: Path) -> Path:
        modules = [folder / f"{seed}.ll" for seed in seeds]
        for seed, path in zip(seeds, modules, strict=True):
            if not path.exists():
                run([llvm_tool("llvm-stress"), f"-seed={seed}", f"-size={SIZE}", "-o", path])
        return join_modules(modules, folder)
