"""Reads facts from WebAssembly objects, through LLVM's tools."""

import re
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import HarnessError, run


def made_by_stackvm(obj: Path) -> bool:
    """Tell whether the `producers` section names StackVM under `processed-by`."""
    description = run([llvm_tool("obj2yaml"), obj]).stdout
    # obj2yaml calls the processed-by field "Tools", and indents its entries further.
    tools = re.search(r"^ {4}Tools:\n((?: {6}.*\n)+)", description, re.MULTILINE)
    return tools is not None and "StackVM" in re.findall(r"Name: +(\S+)", tools[1])


def require_stackvm(obj: Path) -> None:
    """Raise HarnessError unless StackVM made the object."""
    if not made_by_stackvm(obj):
        raise HarnessError(f"{obj}: the producers section does not name StackVM")


def code_size(obj: Path) -> int:
    """Return the bytes in the code section."""
    sections = run([llvm_tool("llvm-size"), "--format=sysv", obj]).stdout
    return sum(map(int, re.findall(r"^CODE +(\d+)", sections, re.MULTILINE)))


def defined_symbols(obj: Path) -> set[str]:
    """Return the names that the object defines for other objects."""
    options = ["--defined-only", "--extern-only", "--format=just-symbols"]
    return set(run([llvm_tool("llvm-nm"), *options, obj]).stdout.splitlines())
