"""Makes each program's bitcode and native answer, and keeps them under build/bench."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from bench.programs import BENCH, Program
from bench.progress import progress
from harness import rust
from harness.flags import flags_for
from harness.paths import BUILD, ROOT, llvm_tool
from harness.process import Command, run, shell_line
from harness.toolchain import C_SUFFIXES, bitcode_command, link

FOLDER = BUILD / "bench"


@cache
def _version(compiler: str | Path) -> str:
    return run([compiler, "--version"]).stdout


def _cached(product: Path, program: Program, command: Command, make: Callable[[], object]) -> Path:
    """Call `make`, unless `product` came from this compiler, command and source."""
    # The products stay right if the checkout is moved.
    line = shell_line([str(word).replace(str(ROOT), "") for word in command])
    digest = hashlib.sha256((_version(command[0]) + line).encode())
    for source in [program.driver, *sorted(BENCH.rglob("*.h"))]:
        digest.update(source.read_bytes())
    stamp = product.with_name(f"{product.name}.stamp")
    if not (product.exists() and stamp.exists() and stamp.read_bytes() == digest.digest()):
        progress(f"making {product.name}")
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_bytes(digest.digest())
    return product


def _optimise_in_linker(module: Path) -> None:
    """Replace `module` with what LTO hands to the code generator."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        # rustc names another system in the triple, which is worth only a warning.
        flags = ["-Wl,--save-temps,--lto-O2,--lto-CGO0,--no-fatal-warnings"]
        # Given bitcode as an input, clang would compile it before the linker saw it.
        link([], Path(folder) / "linked", [*flags, "-Xlinker", str(module)])
        next(Path(folder).glob("*.precodegen.bc")).replace(module)


def bitcode(program: Program, level: str, llc_flags: Sequence[str] = (), lto: bool = False) -> Path:
    """Return the bitcode that both sides of a study are given."""
    flags = [*flags_for(program.driver, llc_flags).clang, *(["-flto"] if lto else [])]
    output = FOLDER / f"{program.name}{''.join(flags)}.{level}.bc"
    if program.is_rust:
        command = rust.bitcode_command(program.driver, output, level)
    else:
        flags += [*program.flags, *program.wasi_flags]
        command = bitcode_command(program.driver, output, level, flags)

    def make() -> None:
        run(command)
        if lto:
            _optimise_in_linker(output)

    return _cached(output, program, command, make)


def native_answer(program: Program) -> str:
    """Return what the program prints when it is built for this machine."""
    native = FOLDER / f"{program.name}.native"
    answer = FOLDER / f"{program.name}.expected"
    if program.is_rust:
        command = rust.native_command(program.driver, native)
    else:
        clang = llvm_tool("clang" if program.driver.suffix in C_SUFFIXES else "clang++")
        command = [clang, "-O1", *program.flags, program.driver, "-lm", "-o", native]

    def make() -> None:
        run(command)
        answer.write_text(run([native]).stdout, encoding="utf-8")

    return _cached(answer, program, command, make).read_text(encoding="utf-8")
