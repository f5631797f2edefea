"""Compiles the inputs of LLVM's CodeGen tests. scripts/test-llvm says what must hold.

Their CHECK lines describe the built-in backend's code, and are not used.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.engine import RECENT
from harness.objects import require_stackvm
from harness.paths import ROOT, llvm_tool
from harness.process import HarnessError, Result, attempt, exit_with, run
from harness.toolchain import STACKVM, STOCK, VERIFY, Backend

FOLDERS = ("WebAssembly", "Generic")
LEVELS = ("O0", "O2")
LIMITS = ROOT / "docs" / "using" / "limits.md"

# The only refusals that are allowed where the built-in backend writes an object: the words of
# the error, and what that backend does in the function instead.
NOT_REALLY_COMPILED = {
    "a reference is not a number": ("writes a trap", r"^# %bb\.0:.*\n\tunreachable$"),
    "llvm.type.test": ("drops the test", r"\A(?![\s\S]*local\.get\s+0$)"),
}
EXCUSED = "refused, where the built-in backend "

# The options that say what to compile for. The others tune the built-in backend's passes.
_TARGET_OPTION = re.compile(
    r"(?<!\S)-?(-(?:mattr|mcpu|target-abi|exception-model|relocation-model|code-model"
    r"|mtriple(?=[= ]wasm))[= ]\S+"
    r"|-(?:wasm-enable-|wasm-use-legacy-eh|enable-emscripten-|emscripten-cxx-"
    r"|emulated-tls|trap-func)\S*)"
)
_OWN_TRIPLE = re.compile(r'^target triple = "(wasm[^"]*)"', re.MULTILINE)
# Some tests are templates, whose RUN lines fill in a word.
_SUBSTITUTION = re.compile(r"RUN: sed (?:-e )?'s/([^/]+)/([^/]*)/g?' %s \|")
_CRASH = re.compile(r"Stack dump|PLEASE submit|StackVM: ")
_VALIDATE = "new WebAssembly.Module(fs.readFileSync(process.argv[1]))"


@dataclass(frozen=True)
class Case:
    name: str
    ir: Path
    flags: tuple[str, ...]
    level: str

    def __str__(self) -> str:
        return " ".join([self.name, f"-{self.level}", *self.flags])

    def compile(self, backend: Backend, obj: Path, *flags: str) -> Result:
        return attempt(backend.command(self.ir, obj, self.level, [*self.flags, *flags]), 120)


@cache
def documented_reasons() -> list[str]:
    """Return the words of each error that the page on limits quotes."""
    return re.findall(r"“(.+?)”", LIMITS.read_text(encoding="utf-8"))


def flag_sets(text: str) -> list[tuple[str, ...]]:
    """Return each set of target options that the test gives to llc or to opt."""
    joined = re.sub(r"\\\n.*RUN:", " ", text)
    commands = re.findall(r"RUN:(.*\b(?:llc|opt)\b.*)", joined) or [""]
    triple = [f"-mtriple={name}" for name in _OWN_TRIPLE.findall(text)[:1]]
    sets = (
        (*triple, *(re.sub(r"['\"]", "", o.replace(" ", "=")) for o in _TARGET_OPTION.findall(c)))
        for c in commands
    )
    return list(dict.fromkeys(sets))


def cases_in(test: Path, name: str, scratch: Path) -> Iterator[Case]:
    text = test.read_text(encoding="latin-1")
    inputs = {name: test}
    if "split-file" in text:
        run([llvm_tool("split-file"), test, scratch / name])
        inputs = {f"{name}/{part.name}": part for part in (scratch / name).glob("*.ll")}
    elif substitutions := sorted(set(_SUBSTITUTION.findall(text))):
        inputs = {}
        for index, (word, filling) in enumerate(substitutions):
            filled = inputs[f"{name} with '{filling}'"] = scratch / f"{index}-{test.name}"
            filled.write_text(text.replace(word.replace("\\", ""), filling), encoding="latin-1")
    for label, ir in sorted(inputs.items()):
        for flags in flag_sets(text):
            yield from (Case(label, ir, flags, level) for level in LEVELS)


def loads(obj: Path) -> bool:
    return attempt([*RECENT, "--eval", _VALIDATE, obj]).status == 0


def excuse_for(error: str, stock_assembly: str) -> str:
    """Return what the built-in backend does in place of what StackVM refuses."""
    if not any(reason in error for reason in documented_reasons()):
        raise HarnessError(f"{LIMITS.name} does not give the reason: {error}")
    function = re.match(r"in function '(.+?)'", error)
    code = function and re.search(
        rf"^{re.escape(function[1])}:.*?end_function", stock_assembly, re.MULTILINE | re.DOTALL
    )
    for words, (excuse, evidence) in NOT_REALLY_COMPILED.items():
        if code and words in error and re.search(evidence, code[0], re.MULTILINE):
            return excuse
    raise HarnessError(f"the built-in backend compiles what is refused: {error}")


def judge(case: Case) -> str:
    """Return how the case passed, or raise HarnessError."""
    with TemporaryDirectory() as folder:
        ours, stock = Path(folder, "ours.o"), Path(folder, "stock.o")
        result = case.compile(STACKVM, ours, VERIFY)
        if result.status == 0:
            require_stackvm(ours)
            if loads(ours):
                return "compiled"
            if case.compile(STOCK, stock).status == 0 and not loads(stock):
                return "compiled, with instructions that Node lacks"
            raise HarnessError("the object is not valid")
        errors = re.findall(r"(?:error|ERROR): (.*)", result.stderr)
        if result.status != 1 or not errors or _CRASH.search(result.stderr):
            raise HarnessError(f"{result.outcome}: {result.stderr[:400]}")
        if ours.exists():
            raise HarnessError("an error left an output file")
        if case.compile(STOCK, stock).status != 0:
            return "refused, as by the built-in backend"
        case.compile(STOCK, stock, "-filetype=asm")
        assembly = stock.read_text(encoding="latin-1")
        return EXCUSED + " and ".join(sorted({excuse_for(error, assembly) for error in errors}))


def report(case: Case) -> str:
    try:
        outcome = judge(case)
    except HarnessError as error:
        print(f"FAIL: {case}: {error}", flush=True)
        return "failed"
    if outcome.startswith(EXCUSED):
        print(f"{case}: {outcome}", flush=True)
    return outcome


def main() -> int:
    root, names = Path(sys.argv[1]), sys.argv[2:]
    tests = sorted(test for folder in FOLDERS for test in (root / folder).rglob("*.ll"))
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        cases = [
            case
            for test in tests
            if not names or any(name in str(test.relative_to(root)) for name in names)
            for case in cases_in(test, str(test.relative_to(root)), Path(scratch))
        ]
        if not cases:
            raise HarnessError("no test has such a name")
        outcomes = Counter(pool.map(report, cases))
    failed = outcomes.pop("failed", 0)
    for outcome, count in outcomes.most_common():
        print(f"{count} {outcome}")
    print(f"{outcomes.total()} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    exit_with(main)
