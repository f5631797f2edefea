"""Where the tools and the build's products are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("STACKVM_CACHE") or BUILD / "cache").resolve()
PLUGIN = BUILD / "lib" / "libStackVM.so"
RUNTIME = BUILD / "lib" / "stackvm"
SYSROOT = BUILD / "sysroot"
RECENT_NODE = BUILD / "node" / "bin" / "node"
RUNNER = ROOT / "tools" / "run-wasi.mjs"


def llvm_tool(name: str) -> str:
    """Return the command for one of LLVM's programs, such as `llc`."""
    return f"{name}-22"
