"""Compare StackVM with LLVM's built-in backend. docs/using/benchmark.md has the method."""

import argparse
import os
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import chart, engine, record, report, scaling, studies
from bench.inputs import FOLDER, native_answer
from bench.measure import Trial
from bench.programs import PROGRAMS, Program
from bench.progress import progress
from bench.publish import publish
from bench.results import Results
from bench.sizes import WASM_OPT
from bench.studies import EXTRA, MAIN, Study
from harness.process import HarnessError, exit_with
from harness.rust import RUSTC

LEVELS = ("O0", "O2", "Os", "Oz")
MEASURES = {
    "compile": Trial.compile,
    "size": Trial.size,
    "download": Trial.download,
    "output": Trial.output,
    "instructions": Trial.instructions,
    "run": Trial.run,
}
# These need the machine to themselves. The others come out the same on a busy one.
TIMED = ("compile", "run")
DEFAULT_FIGURES = [*MEASURES, "scaling"]
CORES = len(os.sched_getaffinity(0))

# What to call a step, and what it does.
Step = tuple[str, Callable[[], object]]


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
        "--shapes": list(scaling.SIZES),
        "--levels": list(LEVELS),
    }
    for option, choices in lists.items():
        parser.add_argument(
            option, metavar="LIST", type=_subset_of(choices), help=", ".join(choices)
        )
    parser.add_argument("--runs", metavar="N", type=int, default=5, help="pairs of runs (5)")
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=CORES, help="untimed steps at once (all cores)"
    )
    parser.add_argument("--no-wasm-opt", action="store_true", help="leave out the second peer")
    parser.add_argument(
        "--against",
        metavar="PLUGIN",
        type=Path,
        help="compare with another libStackVM.so in place of stock, and only print the figures",
    )
    parser.add_argument(
        "--publish",
        action="store_true",
        help="measure nothing, but write the latest run's figures into the docs and the README",
    )
    args = parser.parse_args()
    if min(args.runs, args.jobs) < 1:
        parser.error("--runs and --jobs must be at least 1")
    if args.against and not args.against.is_file():
        parser.error(f"--against: there is no file '{args.against}'")
    if "rust" in (args.programs or ()) and not RUSTC.exists():
        parser.error("the program 'rust' needs micromamba on the PATH, or Rust in build/rust")
    # To name only programs, or only shapes, is to leave the others out.
    if not args.programs and not args.shapes:
        args.programs, args.shapes = lists["--programs"], lists["--shapes"]
    args.figures = args.figures or DEFAULT_FIGURES
    args.levels = args.levels or lists["--levels"]
    return args


def _take(steps: Sequence[Step], jobs: int, results: Results) -> None:
    """Announce and take each step. If one fails, record that and let the others go on."""

    def take(step: Step) -> None:
        title, action = step
        progress(title)
        try:
            action()
        except HarnessError as error:
            progress(f"FAILED: {error}")
            results.failures.append(title)

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(take, steps))


def _programs(study: Study, args: argparse.Namespace) -> list[Program]:
    programs = [p for p in filter(study.takes, PROGRAMS) if p.name in (args.programs or ())]
    if not RUSTC.exists() and any(program.is_rust for program in programs):
        progress(f"leaving out rust: there is no {RUSTC}")
    return [program for program in programs if RUSTC.exists() or not program.is_rust]


def _measure_study(
    study: Study, figures: Collection[str], args: argparse.Namespace, results: Results
) -> None:
    wanted = {figure: levels for figure, levels in study.figures.items() if figure in figures}
    levels = [level for level in args.levels if any(level in own for own in wanted.values())]
    programs = _programs(study, args) if levels else []
    trials = [Trial(study, p, level, args.runs, results) for p in programs for level in levels]
    # The levels of a program share its sources and its answer, so these come first.
    _take([(f"{p.name} natively", partial(native_answer, p)) for p in programs], args.jobs, results)
    _take([(f"{trial.title} bitcode", trial.prepare) for trial in trials], args.jobs, results)
    if trials and "instructions" in wanted:
        engine.build_counter()
    for figure, own in wanted.items():
        steps = [
            (f"{trial.title} {figure}", partial(MEASURES[figure], trial))
            for trial in trials
            if trial.level in own
        ]
        _take(steps, 1 if figure in TIMED else args.jobs, results)


def _measure_shapes(args: argparse.Namespace, results: Results) -> None:
    def measure(shape: str, level: str) -> None:
        results.scaling.append(scaling.measure_scaling(shape, level, args.runs))

    steps = [
        (f"{shape} -{level} scaling", partial(measure, shape, level))
        for shape in args.shapes or ()
        for level in args.levels
        if level in scaling.LEVELS
    ]
    _take(steps, 1, results)


def _main_study(args: argparse.Namespace) -> Study:
    if args.against:
        return studies.against(args.against.resolve())
    if not args.no_wasm_opt and not WASM_OPT.exists():
        progress(f"leaving out the second peer: there is no {WASM_OPT}")
    return MAIN if WASM_OPT.exists() and not args.no_wasm_opt else replace(MAIN, peer=None)


def main() -> int:
    """Run the benchmark. Only a failure, never a slow figure, gives a status of 1."""
    args = _parse_arguments()
    if args.publish:
        publish()
        return 0
    FOLDER.mkdir(parents=True, exist_ok=True)
    results = Results()
    _measure_study(_main_study(args), args.figures, args, results)
    for name, extra in EXTRA.items():
        for study in extra if name in args.figures else ():
            _measure_study(study, MEASURES, args, results)
    if "scaling" in args.figures:
        _measure_shapes(args, results)
    if results == Results():
        raise HarnessError("these options select nothing to measure")

    print("\n\n".join(report.paragraphs(results)), flush=True)
    if not args.against:
        record.save(results, args.runs)
        (FOLDER / "results.svg").write_text(chart.as_svg(results.figures), encoding="utf-8")
        progress(f"wrote results.json and results.svg in {FOLDER}")
    return 1 if results.failures else 0


if __name__ == "__main__":
    exit_with(main)
