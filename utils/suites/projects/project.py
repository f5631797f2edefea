"""How a project is built, and how its tests are found and run."""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from harness import process
from suites.record import Verdict, fetch_source, without_privilege

# No single test of these projects comes near this many seconds.
TIME_LIMIT = 3600
# The status by which a test says so, as under Automake.
SKIPPED_ITSELF = 77


@dataclass(frozen=True)
class Workspace:
    """The folder of one project, in which its commands run."""

    folder: Path
    prefix: Path
    jobs: int

    def run(self, command: str, log: Path, before: Sequence[str] = ()) -> int:
        """Run a shell command as a user would type it, with its output going to `log`."""
        environment = os.environ | {
            "TOOLCHAIN": str(self.prefix / "share" / "stackvm" / "stackvm-toolchain.cmake"),
            "CMAKE_BUILD_PARALLEL_LEVEL": str(self.jobs),
            "MAKEFLAGS": f"-j{self.jobs}",
        }
        log.parent.mkdir(exist_ok=True)
        with log.open("wb") as output:
            output.write(f"$ {command}\n".encode())
            output.flush()
            return subprocess.call(
                [*before, "timeout", str(TIME_LIMIT), "bash", "-eo", "pipefail", "-c", command],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def log(self, name: str) -> Path:
        """Return the file for the output of a step or a test."""
        return self.folder / "logs" / f"{re.sub(r'[^A-Za-z0-9._-]', '_', name)}.log"

    def test(self, name: str, command: str) -> Verdict:
        """Run one test."""
        log = self.log(name)
        status = self.run(command, log, without_privilege())
        if status == SKIPPED_ITSELF:
            return Verdict("skipped", "found by itself that it does not apply to this build")
        return Verdict("passed") if status == 0 else Verdict("failed", f"see {log}")


class Tests(Protocol):
    """Finds the tests of a project that has been built."""

    def __call__(self, workspace: Workspace, /) -> Mapping[str, str]:
        """Map the name of each test to the command that runs it."""


def ctest(workspace: Workspace) -> dict[str, str]:
    """Find the tests that CMake has registered in the folder `build`."""
    listing = process.run(
        ["ctest", "--test-dir", workspace.folder / "build", "--show-only=json-v1"]
    )
    command = "ctest --test-dir build --output-on-failure --no-tests=error -I"
    return {
        test["name"]: f"{command} {number},{number}"
        for number, test in enumerate(json.loads(listing.stdout)["tests"], start=1)
    }


def automake(folder: str) -> Tests:
    """Find the TESTS of the Makefile in a folder. One that skips itself has not passed."""

    def find(workspace: Workspace) -> dict[str, str]:
        make = [
            "make",
            "-s",
            "-C",
            str(workspace.folder / folder),
            "--eval",
            "names: ; @echo $(TESTS)",
        ]
        return {
            name: f"make -C {folder} check TESTS={shlex.quote(name)} VERBOSE=1"
            f" && grep -qx ':test-result: PASS' {folder}/{shlex.quote(name)}.trs"
            for name in process.run([*make, "names"]).stdout.split()
        }

    return find


@dataclass(frozen=True)
class Project:
    """A project, and the commands that a user would type to build it."""

    name: str
    # Each source package is copied to the folder that is its key.
    sources: Mapping[str, str]
    steps: Sequence[str]
    tests: Tests
    # The tests that need what WASI lacks, and what that is.
    skipped: Mapping[str, str] = field(default_factory=dict)

    def build(self, workspace: Workspace) -> Verdict:
        """Run the steps that have not been run yet."""
        for folder, package in self.sources.items():
            if not (workspace.folder / folder).exists():
                partial = workspace.folder / f"{folder}.partial"
                shutil.copytree(fetch_source(package), partial, symlinks=True, dirs_exist_ok=True)
                partial.rename(workspace.folder / folder)
        for number, step in enumerate(self.steps, start=1):
            log = workspace.log(f"step-{number}")
            done = log.with_suffix(".done")
            if done.exists() and done.read_text(encoding="utf-8") == step:
                continue
            if workspace.run(step, log) != 0:
                return Verdict("failed", f"see {log}")
            done.write_text(step, encoding="utf-8")
        return Verdict("passed")
