"""The figures that the benchmark collects."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from bench.studies import STUDIES, Study

COMPILE_TIME = "compile time"
PEAK_MEMORY = "peak memory"
CODE_SIZE = "code size"
RUN_TIME = "run time"
UNITS = {COMPILE_TIME: "seconds", PEAK_MEMORY: "bytes", CODE_SIZE: "bytes", RUN_TIME: "seconds"}


@dataclass(frozen=True)
class Comparison:
    """One program's medians on each side, and the median of its paired ratios."""

    baseline: float
    subject: float
    ratio: float

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> Self:
        """Summarise (baseline, subject) pairs."""
        return cls(
            baseline=statistics.median(old for old, _ in pairs),
            subject=statistics.median(new for _, new in pairs),
            ratio=statistics.median(new / old for old, new in pairs),
        )


@dataclass
class Figure:
    """One quantity of one study at one level, for each program that was measured."""

    study: str
    baseline: str
    subject: str
    quantity: str
    level: str
    programs: dict[str, Comparison] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """Such as "compile time -O2"."""
        return f"{self.quantity} -{self.level}"

    @property
    def geometric_mean(self) -> float:
        """The geometric mean of the programs' ratios."""
        return statistics.geometric_mean(entry.ratio for entry in self.programs.values())

    @property
    def worst(self) -> float:
        """The largest of the programs' ratios."""
        return max(entry.ratio for entry in self.programs.values())


@dataclass(frozen=True)
class Scaling:
    """What StackVM spends on a shape at `size`, and its time at a tenth of that."""

    shape: str
    level: str
    size: int
    tenth_seconds: float
    seconds: float
    growth: float
    peak_bytes: float


@dataclass
class Results:
    """Everything that one run of the benchmark found."""

    figures: list[Figure] = field(default_factory=list)
    scaling: list[Scaling] = field(default_factory=list)
    right_outputs: list[str] = field(default_factory=list)
    same_code: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def figure(self, study: Study, quantity: str, level: str) -> Figure:
        """Return the figure, which is added in its place if it is new."""
        for figure in self.figures:
            if (figure.study, figure.quantity, figure.level) == (study.title, quantity, level):
                return figure
        figure = Figure(study.title, study.baseline.name, study.subject.name, quantity, level)
        self.figures.append(figure)
        titles, quantities = [known.title for known in STUDIES], list(UNITS)
        self.figures.sort(
            key=lambda f: (titles.index(f.study), quantities.index(f.quantity), f.level)
        )
        return figure
