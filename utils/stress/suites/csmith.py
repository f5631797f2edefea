"""C programs from csmith, compared with a native build."""

import re
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import attempt, run
from harness.toolchain import STOCK, TRIPLE, bitcode_command
from stress.suites.suite import LEVELS, Suite, cache_folder, join_modules, publishing
from stress.trial import Outcome, Trial

OPTIONS = (
    *("--concise", "--no-argc", "--max-funcs", "5", "--max-block-depth", "4"),
    *("--max-array-dim", "2", "--max-array-len-per-dim", "5", "--max-expr-complexity", "8"),
)
C_FLAGS = ("-w", "-Wno-error=incompatible-pointer-types", "-I/usr/include/csmith")
NATIVE_CPU_SECONDS = 0.2

# `long` has 64 bits on the host and 32 in the module; without the suffix both have 32.
_LONG_SUFFIX = re.compile(r"\b((?:0x[0-9A-F]+|[0-9]+)U?)L\b")


class CsmithSuite(Suite):
    name = "csmith"
    default_count = 2_400  # Over 2,000 of these end in time.
    batch_size = 20

    def __init__(self) -> None:
        self.cache = cache_folder(self.name, OPTIONS, C_FLAGS, NATIVE_CPU_SECONDS)

    def answers(self, seeds: Sequence[int], folder: Path) -> dict[int, str | None]:
        answers: dict[int, str | None] = {}
        for seed in seeds:
            path = self.cache / f"{seed}.answer"
            if not path.exists():
                with publishing(path) as draft:
                    draft.write_text(self._prepare(seed, folder), encoding="utf-8")
            if answer := path.read_text(encoding="utf-8").strip():
                answers[seed] = answer
        return answers

    def _prepare(self, seed: int, folder: Path) -> str:
        """Cache the source and the bitcode. Return the answer, or "" if there is none."""
        with chdir(folder):  # csmith leaves a platform.info where it runs.
            text = run(["csmith", "--seed", str(seed), *OPTIONS]).stdout
        source, native = self.cache / f"{seed}.c", folder / "native"
        with publishing(source) as draft:
            draft.write_text(_LONG_SUFFIX.sub(r"\1", text), encoding="utf-8")
        run([llvm_tool("clang"), *C_FLAGS, "-fuse-ld=lld", source, "-o", native])
        # The limit is on CPU time, so that a busy machine skips the same programs.
        result = attempt(["prlimit", "--cpu=1", "--core=0", native])
        if result.status != 0 or result.cpu_seconds > NATIVE_CPU_SECONDS:
            return ""
        for level in LEVELS:
            with publishing(self.cache / f"{seed}.{level}.bc") as draft:
                run(bitcode_command(source, draft, level, [*C_FLAGS, f"-Dmain=main_{seed}"]))
        return result.stdout

    def module(self, seeds: Sequence[int], level: str, folder: Path) -> Path:
        lines = [f'target triple = "{TRIPLE}"', *(f"declare i32 @main_{s}()" for s in seeds)]
        lines += ["define i32 @main() {", *(f"  call i32 @main_{s}()" for s in seeds)]
        driver = folder / "driver.ll"
        driver.write_text("\n".join([*lines, "  ret i32 0", "}"]), encoding="utf-8")
        programs = [self.cache / f"{seed}.{level}.bc" for seed in seeds]
        return join_modules([*programs, driver], folder)

    def excuses(self, seed: int, ir: Path, trial: Trial, outcome: Outcome, folder: Path) -> bool:
        # Where both backends print the same, the program or the optimiser is at fault.
        output = outcome.output
        return output is not None and output == trial.perform(ir, folder, STOCK).output
