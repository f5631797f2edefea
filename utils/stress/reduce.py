"""Shrinks a failing input with llvm-reduce, which runs this module as its test."""

import pickle
import re
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.paths import llvm_tool
from harness.process import attempt, exit_with
from harness.toolchain import STOCK
from stress.failure import Failure
from stress.host import host_output
from stress.trial import Stage, Trial

CANDIDATE_SECONDS = 3

# The other passes change signatures and attributes, or bring in poison, so that a
# program that still runs would seldom still have a defined result.
GENTLE_PASSES = (
    *("simplify-conditionals-true", "simplify-conditionals-false", "unreachable-basic-blocks"),
    *("instructions", "functions", "simplify-cfg", "global-variables", "metadata", "volatile"),
)


def reduce(failure: Failure, seconds: float, scratch: Path) -> Path | None:
    """Write `reduced.ll` beside the input, as small as it gets in the time."""
    reduced, description = failure.folder / "reduced.ll", scratch / "failure.pickle"
    description.write_bytes(pickle.dumps(failure))
    test = [f"--test-arg={word}" for word in ("-m", "stress.reduce", description)]
    passes = [f"--delta-passes={','.join(GENTLE_PASSES)}"] if failure.stage is Stage.RUN else []
    command = [llvm_tool("llvm-reduce"), f"--test={sys.executable}", *test, *passes]
    # `timeout` ends the test's processes too. llvm-reduce saves each step that it gains.
    limit = ["env", f"TMPDIR={scratch}", "timeout", str(seconds)]
    attempt([*limit, *command, failure.input, "-o", reduced], seconds + 10)
    return reduced if reduced.exists() else None


def _kind(summary: str) -> str:
    """Drop the names, numbers and instructions that change as an input shrinks."""
    return re.sub(r"'[^']*'|\"[^\"]*\"|%.*|\d+", "", summary)


def _agreed_output(failure: Failure, trial: Trial, ir: Path, folder: Path) -> str | None:
    """Return the right output, if two references agree: else it is likely undefined."""
    # llvm-reduce drops the comments in which a program with handlers has its code for lli.
    if failure.is_portable and "-wasm-enable-eh" not in trial.flags:
        outputs = (
            host_output(ir, folder, optimize=optimize, seconds=CANDIDATE_SECONDS)
            for optimize in (False, True)
        )
    else:
        outputs = (
            replace(trial, level=level).perform(ir, folder, STOCK).output for level in ("O0", "O2")
        )
    first = next(outputs)
    return first if first is not None and first == next(outputs) else None


def still_fails(failure: Failure, ir: Path, folder: Path) -> bool:
    trial = failure.trial
    if trial.run_seconds:
        trial = replace(trial, run_seconds=CANDIDATE_SECONDS)
    outcome = trial.perform(ir, folder)
    if outcome.stage is not failure.stage or _kind(outcome.summary) != _kind(failure.summary):
        return False
    if failure.stage is not Stage.RUN:
        return outcome.output is None
    expected = _agreed_output(failure, trial, ir, folder)
    return expected is not None and outcome.output != expected


def main() -> int:
    description, candidate = map(Path, sys.argv[1:])
    failure = pickle.loads(description.read_bytes())
    with TemporaryDirectory() as folder:
        return 0 if still_fails(failure, candidate, Path(folder)) else 1


if __name__ == "__main__":
    exit_with(main)
