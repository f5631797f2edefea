"""GCC's execute tests, which exit with 0 when they pass. A seed is a test's position."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.process import HarnessError, attempt, run
from harness.toolchain import STOCK, bitcode_command
from stress.suites.suite import LEVELS, Suite, cache_folder, publishing
from stress.trial import Outcome, Trial

ARCHIVES = Path("/usr/src/gcc-12")
MEMBERS = "*/gcc/testsuite/gcc.c-torture/execute/*"
OLD_C = (
    *("implicit-int", "implicit-function-declaration", "int-conversion"),
    *("incompatible-pointer-types", "incompatible-function-pointer-types", "return-mismatch"),
)
C_FLAGS = ("-std=gnu17", "-w", "-ffp-contract=off", *(f"-Wno-{name}" for name in OLD_C))

# A directive with a target after its string is for other machines.
_DIRECTIVE = re.compile(r'dg-(?:additional-)?options\s+(?:\{\s*"([^"]*)"\s*\}|"([^"]*)")\s*\}')
# The other options tune GCC's passes, and clang refuses many of them.
_CLANG_KNOWS = re.compile(
    r"-std=.*|-D.*|-f(wrapv|gnu89-inline|fast-math|instrument-functions)"
    r"|-fno-(inline|common|builtin.*|strict-.*)"
)


def _own_flags(source: Path) -> list[str]:
    directives = _DIRECTIVE.findall(source.read_text(encoding="latin-1"))
    words = " ".join(braced or plain for braced, plain in directives).split()
    return [word for word in words if _CLANG_KNOWS.fullmatch(word)]


class GccSuite(Suite):
    name = "gcc"
    default_count = 1_000_000

    def __init__(self) -> None:
        self.cache = cache_folder(self.name, C_FLAGS, _CLANG_KNOWS.pattern)
        self.root = self.cache / "execute"
        self.sources: list[Path] = []

    def select(self, seeds: range) -> range:
        stamp = self.cache / "unpacked"
        if not stamp.exists():
            archive = next(ARCHIVES.glob("gcc-*.tar.xz"), None)
            if archive is None:
                raise HarnessError(f"{ARCHIVES} has no GCC sources; install gcc-12-source")
            options = ["--wildcards", "--strip-components=4", MEMBERS]
            run(["tar", "-C", self.cache, "-xf", archive, *options])
            stamp.touch()
        self.sources = sorted([*self.root.glob("*.c"), *self.root.glob("ieee/*.c")])
        return range(len(self.sources))[seeds.start : seeds.stop]

    def label(self, seed: int) -> str:
        parts = self.sources[seed].relative_to(self.root).with_suffix("").parts
        return "-".join([self.name, str(seed), *parts])

    def trials(self, seed: int) -> list[Trial]:
        # Old C calls functions with the wrong types, often on paths that it never takes.
        return [Trial(level, link_flags=("-Wl,--no-fatal-warnings",)) for level in LEVELS]

    def module(self, seeds: Sequence[int], level: str, folder: Path) -> Path | None:
        (seed,) = seeds
        source, path = self.sources[seed], self.cache / f"{self.label(seed)}.{level}.bc"
        if not path.exists():
            with publishing(path) as draft:
                command = bitcode_command(source, draft, level, [*C_FLAGS, *_own_flags(source)])
                if attempt(command).status != 0:
                    draft.write_bytes(b"")  # It uses an extension that clang lacks.
        return path if path.stat().st_size else None

    def excuses(self, seed: int, ir: Path, trial: Trial, outcome: Outcome, folder: Path) -> bool:
        verdict = ir.with_suffix(".stock")
        if not verdict.exists():
            passes = trial.perform(ir, folder, STOCK).output is not None
            with publishing(verdict) as draft:
                draft.write_text("passes" if passes else "fails", encoding="utf-8")
        return verdict.read_text(encoding="utf-8") == "fails"
