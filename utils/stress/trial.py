"""Takes one module through a backend, the linker and the engine."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from harness.engine import node_for
from harness.objects import require_stackvm
from harness.process import Command, Result, attempt
from harness.toolchain import (
    LINK,
    STACKVM,
    STOCK,
    VERIFY,
    Backend,
    Executable,
    link_flags_for,
    runner_command,
)

COMPILE_SECONDS = 60


class Stage(StrEnum):
    COMPILE = "compile"
    LINK = "link"
    VALIDATE = "validate"
    RUN = "run"


@dataclass(frozen=True)
class Outcome:
    """The last step that was taken, and how it ended."""

    stage: Stage
    result: Result

    @property
    def output(self) -> str | None:
        """What the program printed, if every step succeeded."""
        return self.result.stdout if self.result.status == 0 else None

    @property
    def summary(self) -> str:
        """Describe a failure in one line."""
        if self.output is not None:
            return "wrong result"
        lines = self.result.stderr.splitlines()
        causes = [line for line in lines if re.search(r"error|Bad machine|run-wasi", line, re.I)]
        cause = causes[0] if causes and not self.result.timed_out else self.result.outcome
        return f"{self.stage}: {re.sub(r'/[^:]*[.](ll|bc|o|wasm): ', '', cause)}"


@dataclass(frozen=True)
class Trial:
    """How to build a module. Without `run_seconds` it is only validated."""

    level: str
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    run_seconds: float | None = 20

    def steps(self, backend: Backend, ir: Path, folder: Path) -> list[tuple[Stage, Command]]:
        obj, wasm = folder / "program.o", folder / "program.wasm"
        flags = self.flags if backend is STOCK else (VERIFY, *self.flags)
        last = (Stage.RUN, Executable(wasm).command(node=node_for(self.flags)))
        if self.run_seconds is None:
            last = (Stage.VALIDATE, [*runner_command(), "--validate", wasm])
        return [
            (Stage.COMPILE, backend.command(ir, obj, self.level, flags)),
            (Stage.LINK, [*LINK, obj, *self.link_flags, *link_flags_for(self.flags), "-o", wasm]),
            last,
        ]

    def perform(self, ir: Path, folder: Path, backend: Backend = STACKVM) -> Outcome:
        """Take the steps until one fails."""
        for stage, command in self.steps(backend, ir, folder):
            seconds = self.run_seconds if stage is Stage.RUN else None
            result = attempt(command, seconds or COMPILE_SECONDS)
            if result.status != 0:
                break
            if stage is Stage.COMPILE and backend is STACKVM:
                require_stackvm(folder / "program.o")
        return Outcome(stage, result)
