"""Saves a failing input, with the commands that show the failure."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import run, shell_line
from harness.toolchain import STACKVM
from stress.trial import Outcome, Stage, Trial


@dataclass(frozen=True)
class Failure:
    """A failure whose `input.ll` is saved in `folder`."""

    folder: Path
    trial: Trial
    stage: Stage
    summary: str
    is_portable: bool

    @property
    def input(self) -> Path:
        return self.folder / "input.ll"

    def __str__(self) -> str:
        flags = " ".join([f"-{self.trial.level}", *self.trial.flags])
        return f"{self.folder.name} ({flags}): {self.summary}"


def save(failure: Failure, ir: Path, outcome: Outcome, expected: str | None) -> None:
    folder = failure.folder
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    if ir.suffix == ".ll":
        shutil.copy(ir, failure.input)
    else:
        run([llvm_tool("llvm-dis"), ir, "-o", failure.input])

    sections = {"expected": expected, "printed": outcome.result.stdout}
    sections["messages"] = outcome.result.stderr
    report = "".join(f"\n{name}:\n{text.rstrip()}\n" for name, text in sections.items() if text)
    (folder / "report.txt").write_text(f"{failure}\n{report}", encoding="utf-8")

    steps = failure.trial.steps(STACKVM, Path("INPUT"), Path())
    commands = [
        shell_line(command).replace(" INPUT ", ' "${1:-input.ll}" ') for _, command in steps
    ]
    lines = ["#!/bin/sh", "# usage: reproduce.sh [reduced.ll]", "set -ex", 'cd "$(dirname "$0")"']
    script = folder / "reproduce.sh"
    script.write_text("\n".join([*lines, *commands, ""]), encoding="utf-8")
    script.chmod(0o755)
