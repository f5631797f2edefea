"""Run random programs and GCC's execute tests through StackVM. See docs/internals/stress.md."""

import argparse
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.paths import PLUGIN
from harness.process import HarnessError, exit_with
from stress.batch import Tally, check_batch, prepare_batch, split_into_batches
from stress.failure import Failure
from stress.generator.program import OPTIONAL_GROUPS
from stress.reduce import reduce
from stress.suites.csmith import CsmithSuite
from stress.suites.gcc import GccSuite
from stress.suites.llvm_stress import LlvmStressSuite
from stress.suites.random_ir import RandomSuite
from stress.suites.suite import STRESS, Suite

SUITES: dict[str, Callable[[argparse.Namespace], Suite]] = {
    "random": lambda args: RandomSuite(args.feature),
    "csmith": lambda _: CsmithSuite(),
    "gcc": lambda _: GccSuite(),
    "llvm-stress": lambda _: LlvmStressSuite(),
}
PROGRESS_SECONDS = 5
REDUCE_SECONDS = 90


def _at_least(minimum: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return number


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/stress", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    add("--count", type=_at_least(1), metavar="N", help="programs from each suite")
    add("--seed", type=_at_least(0), default=0, metavar="N", help="the first seed (default: 0)")
    add(
        "--jobs",
        type=_at_least(1),
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="batches at a time (default: one for each core)",
    )
    add(
        "--feature",
        action="append",
        default=[],
        choices=OPTIONAL_GROUPS,
        help="add a group to the random programs; may be repeated",
    )
    add(
        "--reduce",
        type=_at_least(0),
        default=3,
        metavar="N",
        help=f"reduce the first N failures, for up to {REDUCE_SECONDS} s each (default: 3)",
    )
    add("--prepare", action="store_true", help="only fill the caches of csmith and gcc")
    args = parser.parse_intermixed_args()
    for name in args.suites:
        if name not in SUITES:
            parser.error(f"unknown suite '{name}'; choose from {', '.join(SUITES)}")
    return args


def run_suite(suite: Suite, args: argparse.Namespace, scratch: Path) -> Tally:
    seeds = suite.select(range(args.seed, args.seed + (args.count or suite.default_count)))
    if not seeds:
        raise HarnessError(f"{suite.name} has no program with the seed {args.seed}")
    work = partial(check_batch, suite, scratch, STRESS / "failures")
    if args.prepare:
        work = partial(prepare_batch, suite, scratch)
    tally, start = Tally(), time.monotonic()
    shown = start
    # On an interrupt the workers end without a word, and this process reports it.
    quiet = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(args.jobs, initializer=quiet)
    try:
        for part in pool.map(work, split_into_batches(suite, seeds)):
            tally.add(part)
            for failure in part.failures:
                print(f"FAIL: {failure}", flush=True)
            done, now = tally.passed + tally.failed + len(tally.skipped), time.monotonic()
            if done == len(seeds) or now - shown >= PROGRESS_SECONDS:
                shown = now
                counts = f"{tally.failed} failed, {len(tally.skipped)} skipped"
                progress = f"{suite.name}: {done} of {len(seeds)}, {counts}, {now - start:.0f} s"
                print(progress, file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return tally


def reduce_failures(failures: list[Failure], scratch: Path) -> None:
    for failure in failures:
        print(f"Reducing {failure.folder.name}", file=sys.stderr, flush=True)
        reduced = reduce(failure, REDUCE_SECONDS, scratch)
        print(f"Reduced: {reduced}" if reduced else f"Could not reduce {failure.input}", flush=True)


def main() -> int:
    args = parse_arguments()
    if not args.prepare and not PLUGIN.exists():
        raise HarnessError(f"{PLUGIN} is missing; run scripts/build")
    names = dict.fromkeys(args.suites or (("csmith", "gcc") if args.prepare else SUITES))
    total = Tally()
    STRESS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="scratch-", dir=STRESS) as scratch:
        for name in names:
            total.add(run_suite(SUITES[name](args), args, Path(scratch)))
        reduce_failures(total.failures[: args.reduce], Path(scratch))
    if total.skipped:
        listing = STRESS / "skipped.txt"
        listing.write_text("".join(f"{name}\n" for name in total.skipped), encoding="utf-8")
        print(f"{len(total.skipped)} skipped, listed in {listing}")
    if total.failures:
        print(f"Each failure has a folder with a reproduce.sh in {STRESS / 'failures'}")
    print(
        f"{total.passed} ready" if args.prepare else f"{total.passed} passed, {total.failed} failed"
    )
    return 1 if total.failed else 0


if __name__ == "__main__":
    exit_with(main)
