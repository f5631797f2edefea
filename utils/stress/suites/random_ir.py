"""Programs from our own generator, compared with lli."""

from collections.abc import Sequence
from pathlib import Path

from stress.generator import exceptions
from stress.generator.program import generate_module
from stress.host import host_output
from stress.suites.suite import LEVELS, Suite
from stress.trial import Outcome, Trial

MULTI_VALUE = ("-mattr=+multivalue", "-target-abi=experimental-mv")
TAIL_CALL = "-mattr=+tail-call"
FLAG_SETS = ((), MULTI_VALUE, ("-mcpu=mvp",), (TAIL_CALL,), (*MULTI_VALUE, TAIL_CALL))


class RandomSuite(Suite):
    name = "random"
    default_count = 20_000
    batch_size = 100
    is_portable = True

    def __init__(self, features: Sequence[str]) -> None:
        self.features = sorted(set(features))
        self.flag_sets: list[tuple[str, ...]] = list(FLAG_SETS)
        if "vectors" in features:
            self.flag_sets += [(*flags, "-mattr=+simd128") for flags in FLAG_SETS]
        if "exceptions" in features:
            self.flag_sets = [
                (*flags, *exceptions.LLC_FLAGS, f"-wasm-use-legacy-eh={legacy}")
                for flags in self.flag_sets
                for legacy in ("true", "false")
            ]
            self.is_portable = False  # Reducing drops the comments that lli's version is in.
        self.flag_cycle = len(self.flag_sets)

    def label(self, seed: int) -> str:
        return "-".join([self.name, *self.features, str(seed)])

    def trials(self, seed: int) -> list[Trial]:
        return [Trial(level, self.flag_sets[seed % self.flag_cycle]) for level in LEVELS]

    def answers(self, seeds: Sequence[int], folder: Path) -> dict[int, str | None]:
        output = host_output(self.module(seeds, "O0", folder), folder)
        if output is not None:
            return dict(zip(seeds, output.splitlines(), strict=True))
        if len(seeds) == 1:  # lli has faults of its own.
            return {}
        half = len(seeds) // 2
        return self.answers(seeds[:half], folder) | self.answers(seeds[half:], folder)

    def module(self, seeds: Sequence[int], level: str, folder: Path) -> Path:
        path = folder / f"{seeds[0]}-{seeds[-1]}-{len(seeds)}.ll"
        if not path.exists():
            musttail = TAIL_CALL in self.trials(seeds[0])[0].flags
            path.write_text(generate_module(seeds, self.features, musttail), encoding="utf-8")
        return path

    def excuses(self, seed: int, ir: Path, trial: Trial, outcome: Outcome, folder: Path) -> bool:
        output = outcome.output
        return output is not None and output == host_output(ir, folder, optimize=True)
