"""Runs a module that names no target on this machine, through lli."""

import re
from functools import cache
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import attempt, run
from stress.generator.exceptions import for_host

SECONDS = 60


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
    if optimize:
        # The host misreads some vectors of odd lanes; the optimiser may spare it the load.
        text = text.replace("load volatile", "load")
    module = folder / "host.ll"
    module.write_text(text, encoding="utf-8")
    if optimize:
        source, module = module, folder / "host.bc"
        opt = [llvm_tool("opt"), "-O2", f"-mtriple={_triple()}"]
        if attempt([*opt, source, "-o", module], seconds).status != 0:
            return None
    result = attempt([llvm_tool("lli"), "-O2" if optimize else "-O0", module], seconds)
    return result.stdout if result.status == 0 else None
