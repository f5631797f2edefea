"""Makes each program's bitcode and native answer, and keeps them under build/bench."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bench.programs import BENCH, Program
from bench.progress import progress
from harness.paths import BUILD, llvm_tool
from harness.process import Command, run, shell_line
from harness.toolchain import C_SUFFIXES, bitcode_command

FOLDER = BUILD / "bench"


@cache
def _clang_version() -> str:
    return run([llvm_tool("clang"), "--version"]).stdout


def _cached(product: Path, program: Program, command: Command, make: Callable[[], object]) -> Path:
    """Call `make`, unless `product` came from this compiler, command and source."""
    digest = hashlib.sha256((_clang_version() + shell_line(command)).encode())
    for source in [program.driver, *sorted(BENCH.rglob("*.h"))]:
        digest.update(source.read_bytes())
    stamp = product.with_name(f"{product.name}.stamp")
    if not (product.exists() and stamp.exists() and stamp.read_bytes() == digest.digest()):
        progress(f"making {product.name}")
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_bytes(digest.digest())
    return product


def bitcode(program: Program, level: str) -> Path:
    """Return the bitcode that both backends are given."""
    output = FOLDER / f"{program.name}.{level}.bc"
    command = bitcode_command(program.driver, output, level, [*program.flags, *program.wasi_flags])
    return _cached(output, program, command, lambda: run(command))


def native_answer(program: Program) -> str:
    """Return what the program prints when it is built for this machine."""
    native = FOLDER / f"{program.name}.native"
    answer = FOLDER / f"{program.name}.expected"
    clang = llvm_tool("clang" if program.driver.suffix in C_SUFFIXES else "clang++")
    command: Command = [clang, "-O1", *program.flags, program.driver, "-lm", "-o", native]

    def make() -> None:
        run(command)
        answer.write_text(run([native]).stdout, encoding="utf-8")

    return _cached(answer, program, command, make).read_text(encoding="utf-8")
