"""Measures one program at one level on each side of a study."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench import engine, sizes
from bench.inputs import FOLDER, bitcode, native_answer
from bench.programs import Program
from bench.results import Comparison, Quantity, Results
from bench.studies import Side, Study
from harness.engine import node_for
from harness.objects import code_size, require_stackvm
from harness.process import HarnessError, Result, run
from harness.toolchain import STOCK, Executable, link

LLC_FLAGS = ("-disable-verify",)
# Stock's objects get StackVM's libraries, but stay as wasm-ld links them.
STOCK_LINK_FLAGS = ("-Wl,--no-shrink,--no-branch-hints",)
RUN_SECONDS = 120
# A program runs so briefly that it gets this many rounds for each of a compile.
ROUNDS_PER_RUN = 5


@dataclass
class Trial:
    """A program at one level. Each public method adds what it finds to `results`."""

    study: Study
    program: Program
    level: str
    runs: int
    results: Results
    _made: set[Path] = field(default_factory=set)

    @property
    def title(self) -> str:
        """Such as "fmt -O2" or "fmt -O2 simd"."""
        return f"{self.program.name} -{self.level} {self.study.name}".rstrip()

    def prepare(self) -> None:
        """Make the bitcode."""
        self._bitcode()

    def output(self) -> None:
        """Check that StackVM's code prints what the native build does."""
        expected, linked = native_answer(self.program), self._linked(self.study.subject)
        printed = run(Executable(linked).command(node=node_for(self.study.flags)), RUN_SECONDS)
        if printed.stdout != expected:
            raise HarnessError(
                f"{linked} printed {printed.stdout!r}; the native build prints {expected!r}"
            )
        self.results.right_outputs.append(self.title)

    def compile(self) -> None:
        """Measure llc's time and memory. The sides take turns to go first."""
        sides = [self.study.baseline, self.study.subject]
        pairs = []
        for index in range(self.runs):
            result = {side: self._compile(side) for side in (sides if index % 2 else sides[::-1])}
            pairs.append([result[side] for side in sides])
        self._add(Quantity.COMPILE_TIME, [[one.cpu_seconds for one in pair] for pair in pairs])
        self._add(Quantity.PEAK_MEMORY, [[one.peak_bytes for one in pair] for pair in pairs])

    def size(self) -> None:
        """Measure the code of the program alone."""
        files = [sizes.code_of(self._alone(side)) for side in self._sides]
        self._add_sizes([Quantity.CODE, Quantity.CODE_GZIP, Quantity.CODE_BROTLI], files)

    def download(self) -> None:
        """Measure the linked program."""
        modules = self._modules
        self._add(Quantity.LINKED_CODE, [[code_size(module) for module in modules]])
        self._add_sizes([Quantity.FILE, Quantity.FILE_GZIP, Quantity.FILE_BROTLI], modules)

    def instructions(self) -> None:
        """Count the instructions that the code of each of V8's compilers executes."""
        tiers = {Quantity.OPTIMISING: engine.OPTIMISING, Quantity.BASELINE: engine.BASELINE}
        expected = native_answer(self.program)
        for quantity, tier in tiers.items():
            self._add(quantity, [engine.instructions(self._modules, expected, tier)])

    def run(self) -> None:
        """Measure the program's time, once the engine has compiled it."""
        old, new = (self._object(side).read_bytes() for side in self._sides[:2])
        if old == new:  # To time it against itself would show only noise.
            self.results.same_code.append(self.title)
            return
        expected, rounds = native_answer(self.program), ROUNDS_PER_RUN * self.runs
        self._add(Quantity.RUN_TIME, engine.run_times(self._modules, expected, rounds))

    @property
    def _sides(self) -> list[Side]:
        peers = [self.study.peer] if self.study.peer and self.level == "O2" else []
        return [self.study.baseline, self.study.subject, *peers]

    @property
    def _modules(self) -> list[Path]:
        return [self._linked(side) for side in self._sides]

    def _add(self, quantity: Quantity, rounds: Sequence[Sequence[float]]) -> None:
        """Record rounds, each of which has an amount for each of the first few sides."""
        for index, side in enumerate(self._sides[1 : len(rounds[0])], start=1):
            figure = self.results.figure(self.study, side, quantity, self.level)
            pairs = [(amounts[0], amounts[index]) for amounts in rounds]
            figure.programs[self.program.name] = Comparison.of(pairs)

    def _add_sizes(self, quantities: Sequence[Quantity], files: Sequence[Path]) -> None:
        for quantity, *amounts in zip(quantities, *map(sizes.raw_gzip_brotli, files), strict=True):
            self._add(quantity, [amounts])

    def _path(self, side: Side, suffix: str) -> Path:
        words = (self.program.name, self.level, self.study.name, side.name.lower(), suffix)
        return FOLDER / ".".join(filter(None, words))

    def _bitcode(self) -> Path:
        return bitcode(self.program, self.level, self.study.flags, self.study.lto)

    def _compile(self, side: Side) -> Result:
        obj = self._path(side, "o")
        flags = [*LLC_FLAGS, *self.study.flags, *side.flags]
        result = run(side.backend.command(self._bitcode(), obj, self.level, flags))
        if side.backend is not STOCK and obj not in self._made:
            require_stackvm(obj)
        self._made.add(obj)
        return result

    def _object(self, side: Side) -> Path:
        if side is self.study.peer:
            side = self.study.baseline
        if self._path(side, "o") not in self._made:
            self._compile(side)
        return self._path(side, "o")

    def _alone(self, side: Side) -> Path:
        module = self._path(side, "alone.wasm")
        sizes.link_alone(self._object(side), module)
        if side is self.study.peer:
            sizes.optimise(module)
        return module

    def _linked(self, side: Side) -> Path:
        module = self._path(side, "wasm")
        if module not in self._made:
            flags = [f"-{self.level}", *(STOCK_LINK_FLAGS if side.backend is STOCK else ())]
            # Rust's bitcode has its library's DWARF, which Cargo strips from a release too.
            flags += ["-Wl,--strip-debug"] if self.program.is_rust else []
            link([self._object(side)], module, flags)
            if side is self.study.peer:
                sizes.optimise(module)
            self._made.add(module)
        return module
