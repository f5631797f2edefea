"""Runs a module that names no target on this machine, through lli."""

import re
from functools import cache
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import attempt, run
from stress.generator.exceptions import for_host

SECONDS = 60

_VECTOR_LOAD = re.compile(r"(%v\d+) = load (?:volatile )?<(\d+) x i(\d+)>(, .*)")


def _load_by_lanes(load: re.Match[str]) -> str:
    """Spell out a load whose lanes are not whole bytes, which x86's backend may misread."""
    name, lanes, bits = load[1], int(load[2]), int(load[3])
    if bits % 8 == 0 or lanes == 1:
        return load[0]
    whole, vector, value = f"i{lanes * bits}", f"<{lanes} x i{bits}>", "poison"
    lines = [f"{name}.all = load {whole}{load[4]}"]
    for index in range(lanes):
        result = name if index == lanes - 1 else f"{name}.upto{index}"
        lines += [
            f"{name}.down{index} = lshr {whole} {name}.all, {index * bits}",
            f"{name}.lane{index} = trunc {whole} {name}.down{index} to i{bits}",
            f"{result} = insertelement {vector} {value}, i{bits} {name}.lane{index}, i32 {index}",
        ]
        value = result
    return "\n  ".join(lines)


@cache
def _triple() -> str:
    return run([llvm_tool("llvm-config"), "--host-target"]).stdout.strip()


def host_output(
    ir: Path, folder: Path, *, optimize: bool = False, seconds: float = SECONDS
) -> str | None:
    """Return what the module prints, or None if LLVM or the program fails.

    With `optimize` it takes other paths through LLVM, which gives a second opinion.
    """
    # Hosts cannot make every tail call, and the programs are shallow enough without.
    text = re.sub(r"\b(must)?tail call\b", "call", for_host(ir.read_text(encoding="utf-8")))
    text = _VECTOR_LOAD.sub(_load_by_lanes, text)
    module = folder / "host.ll"
    module.write_text(text, encoding="utf-8")
    if optimize:
        source, module = module, folder / "host.bc"
        opt = [llvm_tool("opt"), "-O2", f"-mtriple={_triple()}"]
        if attempt([*opt, source, "-o", module], seconds).status != 0:
            return None
    result = attempt([llvm_tool("lli"), "-O2" if optimize else "-O0", module], seconds)
    return result.stdout if result.status == 0 else None
