"""What both suites share: their options, their sources, and the record of a run."""

import argparse
import json
import os
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from harness import process
from harness.paths import BUILD, RECENT_NODE, ROOT

Status = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True)
class Verdict:
    """How a test ended. For one that was skipped, `detail` says why."""

    status: Status
    detail: str = ""


class Record:
    """The verdicts of a run, kept in its folder so that the run can be taken up again."""

    def __init__(self, folder: Path, *, resume: bool) -> None:
        if not resume and folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True, exist_ok=True)
        self._file = folder / "verdicts.json"
        saved = json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self.verdicts = {name: Verdict(**fields) for name, fields in saved.items()}

    def unfinished(self, names: Iterable[str]) -> list[str]:
        """Return those of the tests that have not passed yet."""
        return [name for name in names if self.verdicts.get(name) != Verdict("passed")]

    def add(self, verdicts: Mapping[str, Verdict]) -> None:
        """Note some verdicts. An interrupted write leaves the earlier record whole."""
        self.verdicts.update(verdicts)
        partial = self._file.with_suffix(".partial")
        fields = {name: asdict(verdict) for name, verdict in self.verdicts.items()}
        partial.write_text(json.dumps(fields, indent=1), encoding="utf-8")
        partial.replace(self._file)


def add_common_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that both suites have."""
    parser.add_argument(
        "--resume",
        action="store_true",
        help="keep the last run's builds, and run only the tests that have not passed",
    )
    parser.add_argument(
        "--prefix",
        type=Path,
        default=BUILD,
        help="test the StackVM that is installed there, in place of the one in build/",
    )
    parser.add_argument(
        "-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="commands at a time"
    )


def use_toolchain(prefix: Path) -> None:
    """Put a StackVM on the PATH, and the recent Node if there is one."""
    if not (prefix / "bin" / "stackvm-cc").exists():
        raise process.HarnessError(f"{prefix}: no StackVM is installed there")
    folders = [prefix.resolve() / "bin", RECENT_NODE.parent, os.environ["PATH"]]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))


def without_privilege() -> list[str]:
    """Return the words before a test's command. Tests expect permissions to bind even root."""
    rights = "-dac_override,-dac_read_search"
    dropping = ["setpriv", f"--bounding-set={rights}", f"--inh-caps={rights}"]
    return dropping if os.geteuid() == 0 else []


def fetch_source(package: str, *folders: str) -> Path:
    """Return the tree of a Debian source package, which must not be written to."""
    command: process.Command = [ROOT / "scripts" / "fetch-source", package, *folders]
    return Path(process.run(command, timeout=3600).stdout.removesuffix("\n"))


def count(verdicts: Iterable[Verdict]) -> str:
    """Sum up as the other test scripts do."""
    totals = Counter(verdict.status for verdict in verdicts)
    return f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped"


def print_exceptions(verdicts: Mapping[str, Verdict]) -> None:
    """List the tests that were skipped, under their reasons, and then those that failed."""
    skipped = {name: v.detail for name, v in verdicts.items() if v.status == "skipped"}
    for reason in sorted(set(skipped.values())):
        print(f"  skipped, as it {reason}:")
        for name in sorted(name for name in skipped if skipped[name] == reason):
            print(f"    {name}")
    for name, verdict in verdicts.items():
        if verdict.status == "failed":
            print(f"  FAILED {name}: {verdict.detail}")
