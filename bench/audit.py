"""Check the DWARF and the assembly text that StackVM makes of the C and C++ benchmarks."""

import argparse
import json
from pathlib import Path

from bench.inputs import FOLDER, bitcode, native_answer
from bench.programs import PROGRAMS, Program
from harness.paths import llvm_tool
from harness.process import HarnessError, exit_with, run
from harness.toolchain import STACKVM, STOCK, TRIPLE, bitcode_command, link

SCRATCH = FOLDER / "audit"
LEVELS = ("O0", "O2")


def _coverage(obj: Path) -> float:
    """Return the share of their scopes' bytes over which variables have a location."""
    figures = json.loads(run([llvm_tool("llvm-dwarfdump"), "--statistics", obj]).stdout)
    covered: int = figures["sum_all_variables(#bytes in parent scope covered by DW_AT_location)"]
    total: int = figures["sum_all_variables(#bytes in parent scope)"]
    return covered / total


def _code(obj: Path) -> str:
    """Return the disassembly, without the line that names the file."""
    return run([llvm_tool("llvm-objdump"), "--disassemble", obj]).stdout.partition("CODE:")[2]


def audit_dwarf(program: Program, level: str) -> str:
    """Check that the DWARF is valid, changes no code, and locates as much as stock's."""
    stem = SCRATCH / f"{program.name}.{level}"
    debug, plain = Path(f"{stem}.g.bc"), Path(f"{stem}.bc")
    run(bitcode_command(program.driver, debug, level, ["-g", *program.flags, *program.wasi_flags]))
    ours = STACKVM.compile(debug, Path(f"{stem}.g.o"), level)
    run([llvm_tool("llvm-dwarfdump"), "--verify", "--error-display=summary", ours])

    run([llvm_tool("opt"), "--strip-debug", debug, "-o", plain])
    if _code(ours) != _code(STACKVM.compile(plain, Path(f"{stem}.o"), level)):
        raise HarnessError(f"the code of {stem}.g.o differs from that of {stem}.o")

    own, stock = _coverage(ours), _coverage(STOCK.compile(debug, Path(f"{stem}.stock.o"), level))
    finding = f"variables are located over {own:.1%} of their scopes; stock {stock:.1%}"
    if own < stock:
        raise HarnessError(finding)
    return finding


def audit_assembly(program: Program, level: str) -> str:
    """Check that llvm-mc turns the text into a program that prints the native answer."""
    stem = SCRATCH / f"{program.name}.{level}"
    text, obj = Path(f"{stem}.s"), Path(f"{stem}.mc.o")
    run(STACKVM.command(bitcode(program, level), text, level, ["-filetype=asm"]))
    options = [f"-triple={TRIPLE}", "-mcpu=generic", "-filetype=obj", "--fatal-warnings"]
    run([llvm_tool("llvm-mc"), *options, text, "-o", obj])
    printed = run(link([obj], Path(f"{stem}.wasm")).command()).stdout
    if printed != native_answer(program):
        raise HarnessError(f"{stem}.wasm printed {printed!r}, unlike the native build")
    return "assembles, and prints the right answer"


AUDITS = {"dwarf": audit_dwarf, "assembly": audit_assembly}


def main() -> int:
    """Print a line for each program and level, and return 1 if any failed."""
    programs = {p.name: p for p in PROGRAMS if not (p.is_rust or p.throws)}
    parser = argparse.ArgumentParser(prog="scripts/audit", description=__doc__)
    parser.add_argument("audit", choices=AUDITS)
    parser.add_argument("--program", action="append", choices=programs, help="default: all")
    parser.add_argument("--level", action="append", choices=LEVELS, help="default: both")
    args = parser.parse_args()

    SCRATCH.mkdir(parents=True, exist_ok=True)
    status = 0
    for name in args.program or programs:
        for level in args.level or LEVELS:
            try:
                finding = AUDITS[args.audit](programs[name], level)
            except HarnessError as error:
                finding, status = f"FAILED: {error}", 1
            print(f"{name} -{level}: {finding}", flush=True)
    return status


if __name__ == "__main__":
    exit_with(main)
