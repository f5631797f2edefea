"""Measures one program at one level under both backends."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bench.inputs import FOLDER, bitcode, native_answer
from bench.programs import Program
from bench.results import CODE_SIZE, COMPILE_TIME, PEAK_MEMORY, RUN_TIME, Comparison, Results
from harness.objects import code_size, require_stackvm
from harness.process import HarnessError, Result, run
from harness.toolchain import STACKVM, STOCK, Backend, Executable, link

LLC_FLAGS = ("-disable-verify",)
RUN_SECONDS = 120


@dataclass
class Trial:
    """A program at one level. Each public method adds what it finds to `results`."""

    program: Program
    level: str
    runs: int
    results: Results
    _compiled: set[Backend] = field(default_factory=set)

    def output(self) -> None:
        """Check that StackVM's code prints what the native build does."""
        self._execute(self._link(STACKVM))
        self.results.right_outputs.append(f"{self.program.name} -{self.level}")

    def compile(self) -> None:
        """Measure llc's time and memory."""
        pairs = self._alternate(self._compile)
        self._add(COMPILE_TIME, [(stock.cpu_seconds, ours.cpu_seconds) for stock, ours in pairs])
        self._add(PEAK_MEMORY, [(stock.peak_bytes, ours.peak_bytes) for stock, ours in pairs])

    def size(self) -> None:
        """Measure the code section."""
        self._add(CODE_SIZE, [(code_size(self._object(STOCK)), code_size(self._object(STACKVM)))])

    def run(self) -> None:
        """Measure the program's time in the engine's optimising tier."""
        linked = {backend: self._link(backend) for backend in (STOCK, STACKVM)}
        pairs = self._alternate(lambda backend: self._execute(linked[backend], "--no-liftoff"))
        self._add(RUN_TIME, [(stock.cpu_seconds, ours.cpu_seconds) for stock, ours in pairs])

    def _add(self, quantity: str, pairs: list[tuple[float, float]]) -> None:
        self.results.add(quantity, self.level, self.program.name, Comparison.of(pairs))

    def _alternate(self, measure: Callable[[Backend], Result]) -> list[tuple[Result, Result]]:
        """Return (stock, StackVM) pairs. The backends take turns to go first."""
        pairs = []
        for index in range(self.runs):
            order = (STACKVM, STOCK) if index % 2 == 0 else (STOCK, STACKVM)
            result = {backend: measure(backend) for backend in order}
            pairs.append((result[STOCK], result[STACKVM]))
        return pairs

    def _path(self, backend: Backend, suffix: str) -> Path:
        return FOLDER / f"{self.program.name}.{self.level}.{backend.name.lower()}{suffix}"

    def _compile(self, backend: Backend) -> Result:
        obj = self._path(backend, ".o")
        result = run(backend.command(bitcode(self.program, self.level), obj, self.level, LLC_FLAGS))
        if backend is STACKVM and backend not in self._compiled:
            require_stackvm(obj)
        self._compiled.add(backend)
        return result

    def _object(self, backend: Backend) -> Path:
        if backend not in self._compiled:
            self._compile(backend)
        return self._path(backend, ".o")

    def _link(self, backend: Backend) -> Executable:
        return link([self._object(backend)], self._path(backend, ".wasm"))

    def _execute(self, linked: Executable, *node_flags: str) -> Result:
        expected = native_answer(self.program)
        result = run(linked.command(node_flags=node_flags), RUN_SECONDS)
        if result.stdout != expected:
            raise HarnessError(
                f"{linked.path} printed {result.stdout!r}; the native build prints {expected!r}"
            )
        return result
