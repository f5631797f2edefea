"""Writes the latest run's figures into the benchmark's page, its chart and the README."""

import re
from collections.abc import Sequence
from pathlib import Path

from bench import chart, record, report
from bench.programs import PROGRAMS
from bench.progress import progress
from bench.results import Figure, Quantity
from bench.scaling import LEVELS, SIZES
from bench.studies import MAIN
from harness.paths import ROOT
from harness.process import HarnessError

PAGE = ROOT / "docs" / "using" / "benchmark.md"
HEADLINES = {
    Quantity.FILE_GZIP: "Download: the whole file, gzipped",
    Quantity.LINKED_CODE: "Code of the linked program",
    Quantity.CODE_GZIP: "Code of the program alone, gzipped",
    Quantity.OPTIMISING: "Instructions under V8's optimising compiler",
    Quantity.BASELINE: "Instructions under V8's baseline compiler",
    Quantity.RUN_TIME: "Run time",
    Quantity.COMPILE_TIME: "Compile time",
    Quantity.PEAK_MEMORY: "The compiler's peak memory",
}


def _replace_block(page: Path, name: str, paragraphs: Sequence[str]) -> None:
    """Replace what stands between `<!-- NAME -->` and `<!-- end -->`."""
    block = "\n\n".join([f"<!-- {name} -->", *paragraphs, "<!-- end -->"])
    pattern = re.compile(f"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    text, found = pattern.subn(lambda _: block, page.read_text(encoding="utf-8"))
    if found != 1:
        raise HarnessError(f"{page} must have one block called '{name}'")
    page.write_text(text, encoding="utf-8")
    progress(f"wrote the {name} in {page}")


def _headline_table(figures: Sequence[Figure]) -> str:
    rows = [["Over stock, at `-O2`", "StackVM", "Its worst", "Stock, then `wasm-opt -O2`"]]
    for quantity, title in HEADLINES.items():
        own, *peers = (f for f in figures if (f.quantity, f.level) == (quantity, "O2"))
        peer = f"{peers[0].geometric_mean:.2f}x" if peers else ""
        rows.append([title, f"{own.geometric_mean:.2f}x", f"{own.worst:.2f}x", peer])
    return report.table(rows)


def _require_whole(figures: Sequence[Figure]) -> None:
    """Refuse figures that would stand for more than was measured."""
    programs = {program.name for program in PROGRAMS if MAIN.takes(program)}
    for figure in figures:
        if missing := programs - set(figure.programs):
            raise HarnessError(f"'{figure.title}' was not measured on {', '.join(sorted(missing))}")
    if missing := set(Quantity) - {figure.quantity for figure in figures if figure.level == "O2"}:
        raise HarnessError(f"the latest run lacks, at -O2: {'; '.join(sorted(missing))}")


def publish() -> None:
    """Write the figures, the scaling or both: whichever the latest run measured."""
    results, origin = record.load()
    figures = [figure for figure in results.figures if figure.study == MAIN.title]
    if results.failures:
        raise HarnessError(f"the latest run had failures: {', '.join(results.failures)}")
    if not figures and not results.scaling:
        raise HarnessError("the latest run has neither figures against stock nor scaling")
    if len(results.scaling) not in (0, len(SIZES) * len(LEVELS)):
        raise HarnessError("the latest run measured only some of the shapes or levels")
    if figures:
        _require_whole(figures)
        _replace_block(PAGE, "figures", [origin, *report.study_tables(figures)])
        _replace_block(ROOT / "README.md", "figures", [_headline_table(figures)])
        charted = [figure for figure in figures if figure.level in ("O0", "O2")]
        PAGE.with_suffix(".svg").write_text(chart.as_svg(charted), encoding="utf-8")
    if results.scaling:
        _replace_block(PAGE, "scaling", [report.scaling_table(results)])
