"""Configures lit. docs/internals/testing.md describes the substitutions."""

import os
import re
import sys
from pathlib import Path

import lit.formats

TESTS = Path(__file__).resolve().parent
UTILS = TESTS.parent / "utils"
sys.path.insert(0, str(UTILS))

from harness import engine, paths, process, toolchain

config.name = "StackVM"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".mir", ".c", ".cpp", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(TESTS)
config.test_exec_root = str(paths.BUILD / "test")

llvm_bin = process.run([paths.llvm_tool("llvm-config"), "--bindir"]).stdout.strip()
config.environment["PATH"] = os.pathsep.join(
    [str(paths.BUILD / "bin"), llvm_bin, config.environment["PATH"]]
)
config.environment["PYTHONPATH"] = str(UTILS)
config.environment["PYTHONPYCACHEPREFIX"] = str(paths.BUILD / "pycache")

if paths.RECENT_NODE.exists():
    config.available_features.add("recent-node")

COMMANDS = {
    "llc": [*toolchain.STACKVM.llc, toolchain.VERIFY],
    "stock-llc": toolchain.STOCK.llc,
    "clang": toolchain.CLANG,
    "clangxx": toolchain.CLANGXX,
    "link": toolchain.LINK,
    "run": toolchain.runner_command(),
    "validate": [*toolchain.runner_command(), "--validate"],
    "recent-node": engine.RECENT,
    "recent-run": toolchain.runner_command(node=engine.RECENT),
    "recent-validate": [*toolchain.runner_command(node=engine.RECENT), "--validate"],
    "plugin": [paths.PLUGIN],
    "runtime": [paths.RUNTIME],
    "python": [sys.executable],
    "check": [sys.executable, "-m", "harness.check"],
    "round-trip": [sys.executable, "-m", "harness.round_trip"],
}
for name, command in COMMANDS.items():
    config.substitutions.append((rf"%{re.escape(name)}(?![\w-])", process.shell_line(command)))

# lit pastes its own paths unquoted, which fails in a checkout whose path has a space.
# These run before lit's substitutions, and leave it a quoted place to fill.
if re.search(r"\s", str(TESTS)):
    config.substitutions += [(rf"%{name}(?![a-zA-Z])", f"'%{name}'") for name in "sSpt"]
