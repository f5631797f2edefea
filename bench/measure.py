"""Measures one program at one level on both sides of a study."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bench.inputs import FOLDER, bitcode, native_answer
from bench.programs import Program
from bench.results import CODE_SIZE, COMPILE_TIME, PEAK_MEMORY, RUN_TIME, Comparison, Results
from bench.studies import MAIN, Side, Study
from harness.engine import node_for
from harness.objects import code_size, require_stackvm
from harness.process import HarnessError, Result, run
from harness.toolchain import STACKVM, Executable, link_program

LLC_FLAGS = ("-disable-verify",)
RUN_SECONDS = 120


@dataclass
class Trial:
    """A program at one level. Each public method adds what it finds to `results`."""

    study: Study
    program: Program
    level: str
    runs: int
    results: Results
    _compiled: set[Side] = field(default_factory=set)

    @property
    def title(self) -> str:
        """Such as "fmt -O2" or "fmt -O2 simd"."""
        return f"{self.program.name} -{self.level} {self.study.name}".rstrip()

    def output(self) -> None:
        """Check that StackVM's code prints what the native build does."""
        self._execute(self._link(self.study.subject))
        self.results.right_outputs.append(self.title)

    def compile(self) -> None:
        """Measure llc's time and, in the main study, its memory."""
        pairs = self._alternate(self._compile)
        self._add(COMPILE_TIME, [(old.cpu_seconds, new.cpu_seconds) for old, new in pairs])
        if self.study is MAIN:
            self._add(PEAK_MEMORY, [(old.peak_bytes, new.peak_bytes) for old, new in pairs])

    def size(self) -> None:
        """Measure the code section."""
        old, new = (code_size(self._object(side)) for side in self._sides)
        self._add(CODE_SIZE, [(old, new)])

    def run(self) -> None:
        """Measure the program's time in the engine's optimising tier."""
        old_code, new_code = (self._object(side).read_bytes() for side in self._sides)
        if old_code == new_code:  # To time it against itself would show only noise.
            self.results.same_code.append(self.title)
            return
        linked = {side: self._link(side) for side in self._sides}
        pairs = self._alternate(lambda side: self._execute(linked[side], "--no-liftoff"))
        self._add(RUN_TIME, [(old.cpu_seconds, new.cpu_seconds) for old, new in pairs])

    @property
    def _sides(self) -> tuple[Side, Side]:
        return self.study.baseline, self.study.subject

    def _add(self, quantity: str, pairs: list[tuple[float, float]]) -> None:
        figure = self.results.figure(self.study, quantity, self.level)
        figure.programs[self.program.name] = Comparison.of(pairs)

    def _alternate(self, measure: Callable[[Side], Result]) -> list[tuple[Result, Result]]:
        """Return (baseline, subject) pairs. The sides take turns to go first."""
        baseline, subject = self._sides
        pairs = []
        for index in range(self.runs):
            order = (subject, baseline) if index % 2 == 0 else (baseline, subject)
            result = {side: measure(side) for side in order}
            pairs.append((result[baseline], result[subject]))
        return pairs

    def _path(self, side: Side, suffix: str) -> Path:
        words = (self.program.name, self.level, self.study.name, side.name.lower(), suffix)
        return FOLDER / ".".join(filter(None, words))

    def _compile(self, side: Side) -> Result:
        ir = bitcode(self.program, self.level, self.study.flags, self.study.lto)
        obj = self._path(side, "o")
        flags = [*LLC_FLAGS, *self.study.flags, *side.flags]
        result = run(side.backend.command(ir, obj, self.level, flags))
        if side.backend is STACKVM and side not in self._compiled:
            require_stackvm(obj)
        self._compiled.add(side)
        return result

    def _object(self, side: Side) -> Path:
        if side not in self._compiled:
            self._compile(side)
        return self._path(side, "o")

    def _link(self, side: Side) -> Executable:
        return link_program(self._object(side), self._path(side, "wasm"), self.study.flags)

    def _execute(self, linked: Executable, *node_flags: str) -> Result:
        expected = native_answer(self.program)
        command = linked.command(node_flags=node_flags, node=node_for(self.study.flags))
        result = run(command, RUN_SECONDS)
        if result.stdout != expected:
            raise HarnessError(
                f"{linked.path} printed {result.stdout!r}; the native build prints {expected!r}"
            )
        return result
