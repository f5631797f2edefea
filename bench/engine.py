"""Runs linked programs under V8, to time them or to count their instructions."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from bench.inputs import FOLDER
from bench.programs import BENCH
from harness.paths import RECENT_NODE, llvm_tool
from harness.process import Command, HarnessError, run

NODE: str | Path = RECENT_NODE if RECENT_NODE.exists() else "node"
OPTIMISING, BASELINE = "--no-liftoff", "--liftoff-only"
COUNTER_SOURCE = BENCH / "counter.c"
_VALGRIND_FOLDER = FOLDER / "valgrind"


def _ask_valgrind(question: str) -> str:
    return run(["pkg-config", question, "valgrind"]).stdout.strip()


def counter_flags() -> list[str]:
    """Return the flags without which Valgrind's headers cannot be read."""
    arch, system = _ask_valgrind("--variable=arch"), _ask_valgrind("--variable=os")
    macros = [f"-DVGA_{arch}", f"-DVGO_{system}", f"-DVGP_{arch}_{system}"]
    return [*macros, f"-isystem{_ask_valgrind('--variable=includedir')}"]


def build_counter() -> None:
    """Build the tool, in a folder where Valgrind also finds its own files."""
    platform = _ask_valgrind("--variable=platform")
    _VALGRIND_FOLDER.mkdir(exist_ok=True)
    preload = _VALGRIND_FOLDER / f"vgpreload_core-{platform}.so"
    preload.unlink(missing_ok=True)
    preload.symlink_to(Path(_ask_valgrind("--variable=prefix"), "libexec/valgrind", preload.name))
    # A tool has no C library, and lies where the program under it will not.
    alone = ["-O2", "-static", "-nostdlib", "-ffreestanding", "-fno-pic", "-fno-stack-protector"]
    place = f"-Wl,-u,_start,-Ttext-segment={_ask_valgrind('--variable=valt_load_address')}"
    libraries = [*shlex.split(_ask_valgrind("--libs")), f"-lgcc-sup-{platform}"]
    flags = [*alone, *counter_flags(), place, *libraries]
    run(
        [llvm_tool("clang"), COUNTER_SOURCE, *flags, "-o", _VALGRIND_FOLDER / f"counter-{platform}"]
    )


def _run_rounds(
    wrapper: Command, tier: str, rounds: int, modules: Sequence[Path], expected: str
) -> tuple[list[list[float]], str]:
    """Return each round's seconds for each module, and what went to standard error."""
    script: Command = [BENCH / "engine.cjs", str(rounds), *modules]
    result = run([*wrapper, NODE, "--single-threaded", tier, *script])
    table = json.loads(result.stdout)
    for row in table:
        for module, entry in zip(modules, row, strict=True):
            if entry["output"] != expected:
                raise HarnessError(
                    f"{module} printed {entry['output']!r}; the native build prints {expected!r}"
                )
    return [[entry["seconds"] for entry in row] for row in table], result.stderr


def run_times(modules: Sequence[Path], expected: str, rounds: int) -> list[list[float]]:
    """Return each round's CPU time for each module, under the optimising compiler."""
    # V8 compiles a function when it is first called, so a round is run for that.
    return _run_rounds([], OPTIMISING, 1 + rounds, modules, expected)[0][1:]


def instructions(modules: Sequence[Path], expected: str, tier: str) -> list[int]:
    """Return how many instructions of generated code each module executes."""
    valgrind = ["env", f"VALGRIND_LIB={_VALGRIND_FOLDER}", "valgrind", "-q", "--tool=counter"]
    log = _run_rounds(valgrind, tier, 1, modules, expected)[1]
    counts = [int(count) for count in re.findall(r"^executed (\d+)$", log, re.MULTILINE)]
    if len(counts) != len(modules) or not all(counts):
        raise HarnessError(f"Valgrind did not count each module:\n{log}")
    return counts
