"""Compiles, links and runs programs for wasm32-wasip1.

A level is clang's, without the dash: "O0" to "O3", "Os" or "Oz".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.engine import SYSTEM
from harness.objects import defined_symbols, require_stackvm
from harness.paths import BUILD, PLUGIN, RUNNER, SYSROOT, llvm_tool
from harness.process import Command, HarnessError, run

TRIPLE = "wasm32-wasip1"
VERIFY = "-verify-machineinstrs"

_TARGET = (f"--target={TRIPLE}", f"--sysroot={SYSROOT}")
CLANG = (llvm_tool("clang"), *_TARGET)
CLANGXX = (llvm_tool("clang++"), *_TARGET)
# The driver links the same libraries to the objects of either backend. To the linker a signature
# mismatch is only a warning, and it traps later.
LINK = (str(BUILD / "bin" / "stackvm-c++"), "--no-launcher", "-Wl,--fatal-warnings")

C_SUFFIXES = (".c",)
CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")
IR_SUFFIXES = (".ll", ".bc")


@dataclass(frozen=True)
class Backend:
    """One of the two code generators, and the llc command that selects it."""

    name: str
    llc: Sequence[str]

    def command(self, ir: Path, output: Path, level: str, flags: Sequence[str] = ()) -> Command:
        """Return the command that compiles IR: to an object, unless `flags` say otherwise."""
        # llc has no size levels: it reads them from the functions' attributes.
        llc_level = "O2" if level in ("Os", "Oz") else level
        return [*self.llc, f"-{llc_level}", "-filetype=obj", *flags, ir, "-o", output]

    def compile(self, ir: Path, obj: Path, level: str, flags: Sequence[str] = ()) -> Path:
        """Compile IR to an object. If this is StackVM, prove that it made the object."""
        run(self.command(ir, obj, level, flags))
        if self is STACKVM:
            require_stackvm(obj)
        return obj


_LLC = (llvm_tool("llc"), f"-mtriple={TRIPLE}")
STOCK = Backend("stock", _LLC)
STACKVM = Backend("StackVM", (*_LLC, f"-load={PLUGIN}", "-march=stackvm"))


def bitcode_command(source: Path, output: Path, level: str, flags: Sequence[str] = ()) -> Command:
    """Return the command that compiles C or C++ to bitcode. Exceptions are off by default."""
    clang = CLANG if source.suffix in C_SUFFIXES else CLANGXX
    if clang is CLANGXX and "-fwasm-exceptions" not in flags:
        flags = ["-fno-exceptions", *flags]
    return [*clang, f"-{level}", *flags, "-c", "-emit-llvm", source, "-o", output]


def to_ir(source: Path, bitcode: Path, level: str, flags: Sequence[str] = ()) -> Path:
    """Return `source` if it is IR already; else compile it into `bitcode`."""
    if source.suffix in IR_SUFFIXES:
        return source
    if source.suffix not in C_SUFFIXES + CXX_SUFFIXES:
        known = " ".join(C_SUFFIXES + CXX_SUFFIXES + IR_SUFFIXES)
        raise HarnessError(f"{source}: expected C, C++ or LLVM IR, ending in one of: {known}")
    run(bitcode_command(source, bitcode, level, flags))
    return bitcode


@dataclass(frozen=True)
class Executable:
    """A linked module. It starts at `main`, or else at the function `export`."""

    path: Path
    export: str | None = None

    def command(
        self, args: Sequence[str] = (), node_flags: Sequence[str] = (), node: Command = SYSTEM
    ) -> Command:
        """Return the command that runs it. With an export, status 0 means it returned 0."""
        invoke = ["--invoke", self.export] if self.export else []
        return [*runner_command(node_flags, node), *invoke, self.path, *args]


def runner_command(node_flags: Sequence[str] = (), node: Command = SYSTEM) -> Command:
    """Return the command that starts the Node runner."""
    # In KB: most of the usual 8 MB, so that programs recurse about as deep as natively.
    return [*node, "--stack-size=6000", *node_flags, RUNNER]


def link(
    objects: Sequence[Path], output: Path, flags: Sequence[str] = (), export: str | None = None
) -> Executable:
    """Link against libc, libc++ and compiler-rt. With `export`, no `main` is needed."""
    entry = ["-mexec-model=reactor", f"-Wl,--export={export}"] if export else []
    run([*LINK, *entry, *objects, *flags, "-o", output])
    return Executable(output, export)


def link_flags_for(llc_flags: Sequence[str]) -> list[str]:
    """Return the flags that choose libraries with the ABI that `llc_flags` name."""
    if "target-abi=experimental-mv" not in (flag.lstrip("-") for flag in llc_flags):
        return []
    return ["-Xclang", "-target-abi", "-Xclang", "experimental-mv"]


def link_program(obj: Path, output: Path, llc_flags: Sequence[str] = ()) -> Executable:
    """Link an object that defines `main`, or else `i32 @check()`."""
    flags = link_flags_for(llc_flags)
    symbols = defined_symbols(obj)
    if symbols & {"main", "__main_argc_argv", "__main_void"}:
        return link([obj], output, flags)
    if "check" in symbols:
        return link([obj], output, flags, export="check")
    raise HarnessError(f"{obj}: nothing to run: it defines neither 'main' nor 'check'")
