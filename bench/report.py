"""Writes the results as Markdown tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bench.programs import PROGRAMS
from bench.results import Figure, Quantity, Results
from bench.scaling import exceeded_limits

# The unit in which each quantity is shown, and its size. The others are in KB.
_UNITS = {
    Quantity.COMPILE_TIME: ("ms", 1e-3),
    Quantity.PEAK_MEMORY: ("MB", 1e6),
    Quantity.OPTIMISING: ("millions", 1e6),
    Quantity.BASELINE: ("millions", 1e6),
    Quantity.RUN_TIME: ("ms", 1e-3),
}


def table(rows: Sequence[Sequence[str]]) -> str:
    """Lay out a header and rows. All columns but the first are aligned right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    rule = ["-" * first, *("-" * (width - 1) + ":" for width in rest)]
    return "\n".join(
        "| " + " | ".join([name.ljust(first), *map(str.rjust, cells, rest)]) + " |"
        for name, *cells in [rows[0], rule, *rows[1:]]
    )


def _programs_of(figures: Sequence[Figure]) -> list[str]:
    return [p.name for p in PROGRAMS if any(p.name in figure.programs for figure in figures)]


def _ratio_table(figures: Sequence[Figure]) -> str:
    programs = _programs_of(figures)
    rows = [[f"{figures[0].subject} over {figures[0].baseline}", "mean", "worst", *programs]]
    for figure in figures:
        cells = {name: f"{entry.ratio:.3f}" for name, entry in figure.programs.items()}
        summary = [f"**{figure.geometric_mean:.3f}**", f"{figure.worst:.3f}"]
        rows.append([figure.title, *summary, *(cells.get(name, "") for name in programs)])
    return table(rows)


def _baseline_table(figures: Sequence[Figure]) -> str:
    programs = _programs_of(figures)
    rows = [[f"Amounts for {figures[0].baseline}", *programs]]
    for figure in figures:
        unit, size = _UNITS.get(figure.quantity, ("KB", 1e3))
        cells = {name: f"{entry.baseline / size:,.1f}" for name, entry in figure.programs.items()}
        rows.append([f"{figure.title} ({unit})", *(cells.get(name, "") for name in programs)])
    return table(rows)


def study_tables(figures: Sequence[Figure]) -> list[str]:
    """Return a table of ratios for each side, then the amounts that they are ratios to."""
    sides = [list(own) for _, own in groupby(figures, key=lambda figure: figure.subject)]
    return [*map(_ratio_table, sides), _baseline_table(sides[0])]


def scaling_table(results: Results) -> str:
    """Return a row for each shape at each level."""
    header = ["Scaling", "size", "time at 1/10", "time", "growth", "peak memory", "past limit"]
    rows = [
        [
            f"{entry.shape} -{entry.level}",
            f"{entry.size:,}",
            f"{entry.tenth_seconds:.3f} s",
            f"{entry.seconds:.3f} s",
            f"{entry.growth:.1f}x",
            f"{entry.peak_bytes / 1e6:.1f} MB",
            ", ".join(exceeded_limits(entry)) or "no",
        ]
        for entry in results.scaling
    ]
    return table([header, *rows])


def paragraphs(results: Results) -> Iterator[str]:
    """Yield the tables, then what was right and what failed."""
    for study, own in groupby(results.figures, key=lambda figure: figure.study):
        yield f"## {study}"
        yield from study_tables(list(own))
    if results.scaling:
        yield "## Scaling"
        yield scaling_table(results)
    if results.same_code:
        yield f"The same object on both sides, so not run: {', '.join(results.same_code)}"
    if results.right_outputs:
        yield f"Same output as the native build: {', '.join(sorted(results.right_outputs))}"
    if results.failures:
        yield f"FAILED, and left out of the figures: {', '.join(results.failures)}"
