"""Builds one part of the libraries, and puts it into a build folder. CMake runs this."""

import argparse
from pathlib import Path

from harness.process import exit_with
from sysroot import recipes, sources
from sysroot.layout import Layout


def _tree(name: str) -> Path | None:
    return Path(name) if name else None


def main() -> int:
    """Build the part that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--wasi-libc", type=_tree, help="a source tree, in place of Debian's")
    parser.add_argument("--llvm", type=_tree, help="a source tree, in place of Debian's")
    parser.add_argument("part", nargs="+")
    args = parser.parse_args()

    layout = Layout(args.build)
    wasi_libc, llvm = sources.wasi_libc(args.wasi_libc), sources.llvm(args.llvm)
    default = recipes.libc(wasi_libc, recipes.DEFAULT_TRIPLE, "standard")
    match args.part:
        case ["headers", _]:
            layout.add_headers(default.folder())
        case ["libc", triple, abi]:
            made = recipes.libc(wasi_libc, triple, abi).folder()
            layout.add_libc(made, wasi_libc.folder(), triple, abi)
        case ["builtins", abi]:
            made = recipes.builtins(llvm, default, abi).folder()
            layout.add_compiler_rt(made, llvm.folder(), "builtins", abi)
        case ["profile"]:
            made = recipes.profile(llvm, default).folder()
            layout.add_compiler_rt(made, llvm.folder(), "profile")
        case ["libcxx", abi]:
            layout.add_libcxx(recipes.cxx(llvm, default, abi).folder(), llvm.folder(), abi)
        case _:
            parser.error(f"unknown part: {' '.join(args.part)}")
    return 0


if __name__ == "__main__":
    exit_with(main)
