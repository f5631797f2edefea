"""Compile one file with StackVM, show its multi-value calls, link it and run it."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.engine import node_for
from harness.flags import Flags, flags_for
from harness.paths import BUILD
from harness.process import HarnessError, exit_with, run
from harness.toolchain import C_SUFFIXES, STACKVM, TRIPLE, link_flags_for, link_program, to_ir

CALLS_SHOWN = 3
CONTEXT_LINES = 3

_SIGNATURE = re.compile(r"\.functype\s+(.+?)\s*(\([^()]*\) -> \([^()]*\))")
_CALL = re.compile(r"(?:return_)?call(?:_indirect)?\s+(.+)")
_SEVERAL_RESULTS = re.compile(r"-> \([^()]*,")


def multi_value_calls(assembly: str) -> Iterator[str]:
    """Yield each call that has several results, with the instructions around it."""
    signatures = dict(_SIGNATURE.findall(assembly))
    lines = [line.partition("#")[0].strip() for line in assembly.splitlines()]
    code = [" ".join(line.split()) for line in lines if line and not line.startswith(".")]
    for index, instruction in enumerate(code):
        call = _CALL.fullmatch(instruction)
        # An indirect call has its signature in place of a name.
        if call and _SEVERAL_RESULTS.search(signature := signatures.get(call[1], call[1])):
            note = f"    # {signature}" if call[1] in signatures else ""
            before = [f"    {line}" for line in code[max(index - CONTEXT_LINES, 0) : index]]
            after = [f"    {line}" for line in code[index + 1 : index + 1 + CONTEXT_LINES]]
            yield "\n".join([*before, f"  > {instruction}{note}", *after])


def show_multi_value_calls(assembly: Path) -> None:
    """Print the first few multi-value calls to standard error."""
    calls = list(multi_value_calls(assembly.read_text(encoding="utf-8", errors="replace")))
    for number, call in enumerate(calls[:CALLS_SHOWN], start=1):
        print(f"Multi-value call {number} of {len(calls)}:\n{call}", file=sys.stderr)


def empty_folder_for(source: Path) -> Path:
    """Return build/run/NAME-HASH, with nothing left from an earlier run."""
    digest = hashlib.sha256(bytes(source.resolve())).hexdigest()[:8]
    folder = BUILD / "run" / f"{source.stem}-{digest}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def libraries_for(source: Path, flags: Flags) -> str:
    """Name the build's target for the libraries that a program needs, and no others."""
    language = "c" if source.suffix in C_SUFFIXES else "cxx"
    return f"{language}-{TRIPLE}-{'multivalue' if link_flags_for(flags.llc) else 'standard'}"


def main(words: Sequence[str]) -> int:
    """Handle [--libraries] FILE [FLAG...] [-- ARG...], and become the running program."""
    if asks_libraries := words[0] == "--libraries":
        words = words[1:]
    split = words.index("--") if "--" in words else len(words)
    (name, *extra), args = words[:split], words[split + 1 :]
    if stray := [word for word in extra if not word.startswith("-")]:
        raise HarnessError(f"'{stray[0]}' is not a flag; the program's arguments go after --")
    source = Path(name)
    flags = flags_for(source, extra)
    if asks_libraries:
        print(libraries_for(source, flags))
        return 0
    level = flags.level or "O2"
    folder = empty_folder_for(source)

    ir = to_ir(source, folder / "program.bc", level, flags.clang)
    obj = STACKVM.compile(ir, folder / "program.o", level, flags.llc)
    assembly = folder / "program.s"
    run(STACKVM.command(ir, assembly, level, [*flags.llc, "-filetype=asm"]))
    print(f"StackVM compiled {source} to {os.path.relpath(assembly)}", file=sys.stderr)
    show_multi_value_calls(assembly)

    program = link_program(obj, folder / "program.wasm", flags.llc)
    command = [str(word) for word in program.command(args, node=node_for(flags.llc))]
    return os.execvp(command[0], command)


if __name__ == "__main__":
    exit_with(lambda: main(sys.argv[1:]))
