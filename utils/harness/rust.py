"""Commands that compile Rust, with the compiler that scripts/lib/rust.sh installs."""

from pathlib import Path

from harness.paths import BUILD
from harness.process import Command

RUSTC = BUILD / "rust" / "bin" / "rustc"

_RUSTC = (RUSTC, "--edition=2024", "-Dwarnings", "-Cpanic=abort")


def bitcode_command(source: Path, output: Path, level: str) -> Command:
    """Return the command that makes one module of a crate and the library code it uses."""
    return [
        *_RUSTC,
        f"-Copt-level={level.removeprefix('O')}",
        *("--target=wasm32-unknown-unknown", "--crate-type=staticlib"),
        *("-Clto=fat", "-Ccodegen-units=1"),
        # rustc merges the libraries' code only if it is asked to link.
        f"--emit=llvm-bc={output},link={output}.a",
        source,
    ]


def native_command(source: Path, output: Path) -> Command:
    """Return the command that builds a program for this machine."""
    return [*_RUSTC, "-Copt-level=1", "-Clinker=clang-22", source, "-o", output]
