"""Checks many programs as one module, since starting the tools costs more than a program."""

from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from stress.failure import Failure, save
from stress.suites.suite import Suite
from stress.trial import Outcome, Trial


@dataclass
class Tally:
    """Counts programs. One that passes a trial and fails none has passed."""

    passed: int = 0
    failed: int = 0
    skipped: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.passed += other.passed
        self.failed += other.failed
        self.skipped += other.skipped
        self.failures += other.failures


def split_into_batches(suite: Suite, seeds: range) -> Iterator[range]:
    """Group seeds that share their flags, taking each set of flags in turn."""
    step = suite.batch_size * suite.flag_cycle
    for start in range(0, len(seeds), step):
        chunk = seeds[start : start + step]
        for offset in range(min(suite.flag_cycle, len(chunk))):
            yield chunk[offset :: suite.flag_cycle]


class _Batch:
    def __init__(self, suite: Suite, seeds: range, folder: Path, saved: Path) -> None:
        self.suite, self.folder, self.saved = suite, folder, saved
        self.answers = suite.answers(seeds, folder)
        self.passed: set[int] = set()
        self.failed: set[int] = set()
        self.failures: list[Failure] = []

    def check(self, seeds: Sequence[int], trial: Trial) -> bool:
        """Try the programs together, then in parts. Tell whether all was right."""
        ir = self.suite.module(seeds, trial.level, self.folder)
        if ir is None:
            return True
        outcome = trial.perform(ir, self.folder)
        suspects = self._suspects(seeds, outcome)
        self.passed.update(set(seeds) - set(suspects))
        if not suspects:
            return True
        if len(seeds) == 1:
            if not self.suite.excuses(seeds[0], ir, trial, outcome, self.folder):
                self._fail(seeds, suspects, trial, outcome)
            return False
        half = (len(suspects) + 1) // 2
        parts = [part for part in (suspects[:half], suspects[half:]) if part]
        verdicts = [self.check(part, trial) for part in parts]
        if all(verdicts):  # The fault shows only in company.
            self._fail(seeds, suspects, trial, outcome)
        return False

    def _suspects(self, seeds: Sequence[int], outcome: Outcome) -> Sequence[int]:
        if outcome.output is None:
            return seeds
        if self.answers[seeds[0]] is None:
            return []
        lines = outcome.output.splitlines()
        if len(lines) != len(seeds):
            return seeds
        return [s for s, line in zip(seeds, lines, strict=True) if line != self.answers[s]]

    def _fail(
        self, seeds: Sequence[int], suspects: Sequence[int], trial: Trial, outcome: Outcome
    ) -> None:
        name = self.suite.label(suspects[0]) + ("-batch" if len(seeds) > 1 else "")
        failure = Failure(
            self.saved / name, trial, outcome.stage, outcome.summary, self.suite.is_portable
        )
        ir = self.suite.module(seeds, trial.level, self.folder)
        assert ir
        save(failure, ir, outcome, "\n".join(self.answers[seed] or "" for seed in seeds).strip())
        self.failed.add(suspects[0])
        self.failures.append(failure)


def check_batch(suite: Suite, scratch: Path, saved: Path, seeds: range) -> Tally:
    """Put the programs through each trial, and save those that fail under `saved`."""
    # Some programs write files where they run.
    with TemporaryDirectory(dir=scratch) as folder, chdir(folder):
        batch = _Batch(suite, seeds, Path(folder), saved)
        for trial in suite.trials(seeds[0]):
            if remaining := [seed for seed in batch.answers if seed not in batch.failed]:
                batch.check(remaining, trial)
    judged = batch.passed | batch.failed
    skipped = [suite.label(seed) for seed in seeds if seed not in judged]
    return Tally(len(batch.passed - batch.failed), len(batch.failed), skipped, batch.failures)


def prepare_batch(suite: Suite, scratch: Path, seeds: range) -> Tally:
    """Fill the suite's cache. A program that is ready counts as passed."""
    with TemporaryDirectory(dir=scratch) as name:
        folder, ready = Path(name), []
        if usable := list(suite.answers(seeds, folder)):
            modules = [suite.module(usable, t.level, folder) for t in suite.trials(seeds[0])]
            ready = usable if any(modules) else []
    return Tally(len(ready), skipped=[suite.label(seed) for seed in seeds if seed not in ready])
