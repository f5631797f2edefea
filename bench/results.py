"""The figures that the benchmark collects."""

import statistics
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from bench.studies import Side, Study

_LOCK = threading.Lock()


class Quantity(StrEnum):
    """What is measured, in the order of the tables."""

    COMPILE_TIME = "Compile time"
    PEAK_MEMORY = "Peak memory"
    CODE = "Code alone"
    CODE_GZIP = "Code alone, gzip"
    CODE_BROTLI = "Code alone, Brotli"
    LINKED_CODE = "Linked code"
    FILE = "Linked file"
    FILE_GZIP = "Download, gzip"
    FILE_BROTLI = "Download, Brotli"
    OPTIMISING = "Instructions, optimising"
    BASELINE = "Instructions, baseline"
    RUN_TIME = "Run time"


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
    """One quantity of one side of a study at one level, for each program that was measured."""

    study: str
    baseline: str
    subject: str
    quantity: Quantity
    level: str
    programs: dict[str, Comparison] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """Such as "Compile time -O2"."""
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

    def figure(self, study: Study, side: Side, quantity: Quantity, level: str) -> Figure:
        """Return the figure, which is added in its place if it is new. Any thread may call this."""
        key = (study.title, study.baseline.name, side.name, quantity, level)
        with _LOCK:
            for known in self.figures:
                if (known.study, known.baseline, known.subject, known.quantity, known.level) == key:
                    return known
            self.figures.append(figure := Figure(*key))
            # Studies and sides stay in the order in which they came.
            sides = list(dict.fromkeys((f.study, f.subject) for f in self.figures))
            order = list(Quantity)
            self.figures.sort(
                key=lambda f: (sides.index((f.study, f.subject)), order.index(f.quantity), f.level)
            )
            return figure
