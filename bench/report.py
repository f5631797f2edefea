"""Writes the results as Markdown tables and as JSON."""

import json
import os
import platform
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from bench.results import CODE_SIZE, COMPILE_TIME, PEAK_MEMORY, RUN_TIME, UNITS, Figure, Results
from bench.scaling import exceeded_limits
from harness.paths import llvm_tool
from harness.process import run

_FORMATS = {
    COMPILE_TIME: ("{:.3f} s", 1),
    PEAK_MEMORY: ("{:.1f} MB", 1e6),
    CODE_SIZE: ("{:,.0f} B", 1),
    RUN_TIME: ("{:.3f} s", 1),
}


def _amount(quantity: str, value: float) -> str:
    template, scale = _FORMATS[quantity]
    return template.format(value / scale)


def _table(rows: Sequence[Sequence[str]]) -> str:
    """Lay out a header and rows. All columns but the first are aligned right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    rule = ["-" * first, *("-" * (width - 1) + ":" for width in rest)]
    return "\n".join(
        "| " + " | ".join([name.ljust(first), *map(str.rjust, cells, rest)]) + " |"
        for name, *cells in [rows[0], rule, *rows[1:]]
    )


def _cells(figure: Figure, program: str) -> list[str]:
    if (entry := figure.programs.get(program)) is None:
        return ["", "", "failed"]
    amounts = [_amount(figure.quantity, value) for value in (entry.baseline, entry.subject)]
    return [*amounts, f"{entry.ratio:.3f}x"]


def _quantity_table(figures: Sequence[Figure]) -> str:
    """Tabulate one quantity: a row for each program, and three columns for each level."""
    programs = dict.fromkeys(name for figure in figures for name in figure.programs)
    header = [figures[0].quantity.capitalize()]
    rows = {name: [name] for name in programs}
    mean, worst = ["geometric mean"], ["worst"]
    for figure in figures:
        header += [f"{figure.baseline} -{figure.level}", figure.subject, "ratio"]
        for name, row in rows.items():
            row.extend(_cells(figure, name))
        mean += ["", "", f"{figure.geometric_mean:.3f}x"]
        worst += ["", "", f"{figure.worst:.3f}x"]
    return _table([header, *rows.values(), mean, worst])


def _scaling_table(results: Results) -> str:
    header = ["Scaling", "size", "time at 1/10", "time", "growth", "peak memory", "past limit"]
    rows = [
        [
            f"{entry.shape} -{entry.level}",
            f"{entry.size:,}",
            _amount(COMPILE_TIME, entry.tenth_seconds),
            _amount(COMPILE_TIME, entry.seconds),
            f"{entry.growth:.1f}x",
            _amount(PEAK_MEMORY, entry.peak_bytes),
            ", ".join(exceeded_limits(entry)) or "no",
        ]
        for entry in results.scaling
    ]
    return _table([header, *rows])


def paragraphs(results: Results) -> Iterator[str]:
    """Yield the tables, then what was right and what failed."""
    for study, own in groupby(results.figures, key=lambda figure: figure.study):
        yield f"## {study}"
        for _, figures in groupby(own, key=lambda figure: figure.quantity):
            yield _quantity_table(list(figures))
    if results.scaling:
        yield "## Scaling"
        yield _scaling_table(results)
    if results.same_code:
        yield f"The same object on both sides, so not run: {', '.join(results.same_code)}"
    if results.right_outputs:
        yield f"Same output as the native build: {', '.join(results.right_outputs)}"
    if results.failures:
        yield f"FAILED, and left out of the figures: {', '.join(results.failures)}"


def _machine() -> dict[str, object]:
    cpus = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    model = re.search(r"^model name\s*: (.*)", cpus, re.MULTILINE)
    return {
        "cpu": model[1] if model else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "llvm": run([llvm_tool("llvm-config"), "--version"]).stdout.strip(),
        "node": run(["node", "--version"]).stdout.strip(),
    }


def as_json(results: Results, runs: int) -> str:
    """Return the results, with the machine that they were measured on."""
    figures = [
        {
            **asdict(figure),
            "unit": UNITS[figure.quantity],
            "geometric_mean": figure.geometric_mean,
            "worst": figure.worst,
        }
        for figure in results.figures
    ]
    document = {"machine": _machine(), "runs": runs, **asdict(results), "figures": figures}
    return json.dumps(document, indent=2) + "\n"
