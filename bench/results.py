"""The figures that the benchmark collects."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

COMPILE_TIME = "compile time"
PEAK_MEMORY = "peak memory"
CODE_SIZE = "code size"
RUN_TIME = "run time"
UNITS = {COMPILE_TIME: "seconds", PEAK_MEMORY: "bytes", CODE_SIZE: "bytes", RUN_TIME: "seconds"}


@dataclass(frozen=True)
class Comparison:
    """One program's medians under each backend, and the median of its paired ratios."""

    stock: float
    stackvm: float
    ratio: float

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> Self:
        """Summarise (stock, StackVM) pairs."""
        return cls(
            stock=statistics.median(stock for stock, _ in pairs),
            stackvm=statistics.median(ours for _, ours in pairs),
            ratio=statistics.median(ours / stock for stock, ours in pairs),
        )


@dataclass
class Figure:
    """One quantity at one level, for each program that was measured."""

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
    failures: list[str] = field(default_factory=list)

    def add(self, quantity: str, level: str, program: str, comparison: Comparison) -> None:
        """File a comparison under its figure."""
        for figure in self.figures:
            if (figure.quantity, figure.level) == (quantity, level):
                figure.programs[program] = comparison
                return
        self.figures.append(Figure(quantity, level, {program: comparison}))
        self.figures.sort(key=lambda figure: (list(UNITS).index(figure.quantity), figure.level))
