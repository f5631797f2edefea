"""Add up the reports of lit and Google Test, print the count, and fail if any test did."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LIT_OUTCOMES = {
    "PASS": "passed",
    "XFAIL": "skipped",
    "UNSUPPORTED": "skipped",
    "EXCLUDED": "skipped",
}


def lit_outcomes(report: dict[str, Any]) -> Iterator[str]:
    """Yield "passed", "failed" or "skipped" for each lit test."""
    for test in report["tests"]:
        yield LIT_OUTCOMES.get(test["code"], "failed")


def gtest_outcomes(report: dict[str, Any]) -> Iterator[str]:
    """Yield "passed", "failed" or "skipped" for each unit test."""
    for suite in report["testsuites"]:
        for test in suite["testsuite"]:
            if test.get("failures"):
                yield "failed"
            else:
                yield "passed" if test["result"] == "COMPLETED" else "skipped"


def main() -> int:
    """Print the count, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lit", type=Path)
    parser.add_argument("--gtest", type=Path)
    parser.add_argument("--failed-steps", type=int, default=0)
    args = parser.parse_args()

    counts = Counter(failed=args.failed_steps)
    for path, outcomes in ((args.lit, lit_outcomes), (args.gtest, gtest_outcomes)):
        if path is None:
            continue
        if path.exists():
            counts.update(outcomes(json.loads(path.read_bytes())))
        else:
            print(f"FAIL: {path.stem} ended without a report")
            counts["failed"] += 1

    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
