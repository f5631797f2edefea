"""Runs a seeded sample of libc++'s own tests on StackVM's libraries."""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import process
from harness.paths import BUILD, llvm_tool
from suites import record
from suites.libcxx_tests.needs import unmet_need
from suites.record import Record, Verdict

HERE = Path(__file__).resolve().parent
WORK = BUILD / "libcxx-tests"
AREAS = (
    "diagnostics",
    "input.output",
    "language.support",
    "localization",
    "re",
    "strings",
    "thread",
    "utilities/memory",
)
# Verdicts are saved after this many tests.
BATCH = 40


def parse_arguments() -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(prog="scripts/test-libcxx", description=__doc__)
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="in place of the sample, run all below this path of libcxx/test/std",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample (%(default)s)")
    parser.add_argument("--count", type=int, default=600, help="its size (%(default)s)")
    parser.add_argument("--flags", default="", help="for each compile, such as --flags='-O2 -flto'")
    record.add_common_options(parser)
    return parser.parse_args()


def programs_below(tests: Path, paths: Sequence[str]) -> list[str]:
    """Name the tests that run a program. The others only compile one."""
    names = set()
    for path in paths:
        start = tests / path
        if not start.exists():
            raise process.HarnessError(f"{path}: no such file or folder in {tests}")
        for file in [start] if start.is_file() else start.rglob("*.pass.cpp"):
            if not file.name.endswith((".compile.pass.cpp", ".link.pass.cpp")):
                names.add(str(file.relative_to(tests)))
    return sorted(names)


def set_up(libcxx: Path, flags: str) -> None:
    """Write the file through which lit finds the suite, and build the tests' `system`."""
    (WORK / "lit.site.cfg.py").write_text(
        f"import site; site.addsitedir({str(libcxx / 'utils')!r})\n"
        "from suites.libcxx_tests.lit_config import configure\n"
        f"configure(config, lit_config, {str(libcxx)!r}, {str(WORK)!r}, {flags!r})\n",
        encoding="utf-8",
    )
    process.run(["stackvm-cc", *shlex.split(flags), "-c", HERE / "shell.c", "-o", WORK / "shell.o"])


def verdict_of(name: str, code: str, output: str) -> Verdict:
    """Translate one of lit's results. libc++ itself expects some tests to fail."""
    if code == "PASS":
        return Verdict("passed")
    if code == "XFAIL":
        return Verdict("skipped", "is one that libc++ expects to fail")
    if code == "UNSUPPORTED":
        if "locale." in output:
            return Verdict("skipped", "needs the data of a national locale")
        if "has-unix-headers" in output:
            return Verdict("skipped", "needs processes")
        condition = re.split(r"features?[^:]*: ", output.strip())[-1]
        return Verdict("skipped", f"is for another configuration ({condition})")
    log = WORK / "failures" / f"{name}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(output, encoding="utf-8")
    return Verdict("failed", f"see {log}")


def run_batch(names: Sequence[str], jobs: int) -> dict[str, Verdict]:
    """Run some tests under lit."""
    report = WORK / "lit.json"
    report.unlink(missing_ok=True)
    lit = Path(process.run([llvm_tool("llvm-config"), "--bindir"]).stdout.strip(), "lit")
    command: process.Command = [
        lit,
        f"--workers={jobs}",
        "--output",
        report,
        *(WORK / "std" / n for n in names),
    ]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if not report.exists():
        raise process.HarnessError(f"lit did not run the tests:\n{result.stderr}")
    verdicts = {}
    for test in json.loads(report.read_bytes())["tests"]:
        name = test["name"].partition(" :: std/")[2]
        verdicts[name] = verdict_of(name, test["code"], test["output"])
    return verdicts


def main() -> int:
    """Run the sample, and return the exit status."""
    options = parse_arguments()
    record.use_toolchain(options.prefix)
    libcxx = record.fetch_source("llvm-toolchain-22", "libcxx") / "libcxx"
    tests = libcxx / "test" / "std"
    names = programs_below(tests, options.paths or AREAS)
    if not options.paths:
        random.Random(options.seed).shuffle(names)
        names = names[: options.count]

    run = Record(WORK, resume=options.resume)
    set_up(libcxx, options.flags)
    needs = {name: unmet_need(tests, name) for name in names}
    run.add({name: Verdict("skipped", need) for name, need in needs.items() if need})
    left = run.unfinished(name for name in names if not needs[name])
    for start in range(0, len(left), BATCH):
        print(f"{len(left) - start} tests to go", file=sys.stderr, flush=True)
        run.add(run_batch(left[start : start + BATCH], options.jobs))

    verdicts = {name: run.verdicts[name] for name in names}
    record.print_exceptions(verdicts)
    print(record.count(verdicts.values()))
    statuses = {verdict.status for verdict in verdicts.values()}
    return 1 if "failed" in statuses or "passed" not in statuses else 0


process.exit_with(main)
