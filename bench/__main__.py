"""Compare StackVM with LLVM's built-in backend. docs/using/benchmark.md has the method."""

import argparse
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from bench import chart, report
from bench.inputs import FOLDER
from bench.measure import Trial
from bench.programs import PROGRAMS
from bench.progress import progress
from bench.results import Results
from bench.scaling import SIZES, measure_scaling
from bench.studies import EXTRA, MAIN, Study
from harness.process import HarnessError, exit_with
from harness.rust import RUSTC

LEVELS = ("O0", "O2", "Os", "Oz")
SCALING_LEVELS = ("O0", "O2")
MEASURES = {"compile": Trial.compile, "size": Trial.size, "output": Trial.output, "run": Trial.run}
DEFAULT_FIGURES = [*MEASURES, "scaling"]


def _subset_of(choices: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if not set(words := text.split(",")) <= set(choices):
            raise argparse.ArgumentTypeError(f"'{text}' is not a list of: {', '.join(choices)}")
        return words

    return parse


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog="A LIST has commas between its words, and is all of them by default, but these "
        f"figures are measured only when named: {', '.join(EXTRA)}. The figures are also "
        "written to results.json and results.svg in build/bench.",
    )
    lists = {
        "--figures": [*DEFAULT_FIGURES, *EXTRA],
        "--programs": [program.name for program in PROGRAMS],
        "--shapes": list(SIZES),
        "--levels": list(LEVELS),
    }
    for option, choices in lists.items():
        parser.add_argument(
            option, metavar="LIST", type=_subset_of(choices), help=", ".join(choices)
        )
    parser.add_argument("--runs", metavar="N", type=int, default=5, help="pairs of runs (5)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if "rust" in (args.programs or ()) and not RUSTC.exists():
        parser.error("the program 'rust' needs micromamba on the PATH, or Rust in build/rust")
    # To name only programs, or only shapes, is to leave the others out.
    if not args.programs and not args.shapes:
        args.programs, args.shapes = lists["--programs"], lists["--shapes"]
    args.figures = args.figures or DEFAULT_FIGURES
    args.levels = args.levels or lists["--levels"]
    return args


@contextmanager
def _step(title: str, results: Results) -> Iterator[None]:
    """Announce a step. If it fails, record that and let the others go on."""
    progress(title)
    try:
        yield
    except HarnessError as error:
        progress(f"FAILED: {error}")
        results.failures.append(title)


def _measure_study(
    study: Study, figures: Collection[str], args: argparse.Namespace, results: Results
) -> None:
    for program in filter(study.takes, PROGRAMS):
        if program.name not in (args.programs or ()):
            continue
        if program.is_rust and not RUSTC.exists():
            progress(f"leaving out {program.name}: there is no {RUSTC}")
            continue
        for level in args.levels:
            trial = Trial(study, program, level, args.runs, results)
            for figure, levels in study.figures.items():
                if figure in figures and level in levels:
                    with _step(f"{trial.title} {figure}", results):
                        MEASURES[figure](trial)


def _measure_shapes(args: argparse.Namespace, results: Results) -> None:
    for shape in args.shapes or ():
        for level in args.levels:
            if "scaling" in args.figures and level in SCALING_LEVELS:
                with _step(f"{shape} -{level} scaling", results):
                    results.scaling.append(measure_scaling(shape, level, args.runs))


def main() -> int:
    """Run the benchmark. Only a failure, never a slow figure, gives a status of 1."""
    args = _parse_arguments()
    FOLDER.mkdir(parents=True, exist_ok=True)
    results = Results()
    _measure_study(MAIN, args.figures, args, results)
    for name, studies in EXTRA.items():
        for study in studies if name in args.figures else ():
            _measure_study(study, MEASURES, args, results)
    _measure_shapes(args, results)
    if results == Results():
        raise HarnessError("these options select nothing to measure")

    print("\n\n".join(report.paragraphs(results)), flush=True)
    (FOLDER / "results.json").write_text(report.as_json(results, args.runs), encoding="utf-8")
    (FOLDER / "results.svg").write_text(chart.as_svg(results.figures), encoding="utf-8")
    progress(f"wrote results.json and results.svg in {FOLDER}")
    return 1 if results.failures else 0


if __name__ == "__main__":
    exit_with(main)
