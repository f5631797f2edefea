"""Compiles a test for Emscripten's JavaScript-based unwinding, and runs it in host.cjs.

C++ is compiled twice, as sides.h says. Each program runs at -O0 and at -O2, and
what it prints goes to the standard output.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.engine import node_for
from harness.paths import llvm_tool
from harness.process import exit_with, run
from harness.toolchain import STACKVM, STOCK, VERIFY, Backend

INPUTS = Path(__file__).parent
JUMPS, CATCHES = "-enable-emscripten-sjlj", "-enable-emscripten-cxx-exceptions"


def parse() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to llc.")
    parser.add_argument("source", type=Path)
    parser.add_argument("--with-stock", action="store_true", help="stock compiles the right side")
    parser.add_argument("--right-as-c", action="store_true", help="that side has no exceptions")
    parser.add_argument("--one-side", action="store_true")
    parser.add_argument("--wasm64", action="store_true")
    parser.add_argument("--threads", action="store_true")
    parser.add_argument("--pic", action="store_true")
    parser.add_argument("--clang", action="append", default=[], metavar="FLAG")
    return parser.parse_known_args()


def check(args: argparse.Namespace, llc_flags: list[str], level: str, folder: Path) -> None:
    triple = f"wasm{64 if args.wasm64 else 32}-unknown-emscripten"
    clang = [llvm_tool("clang"), f"--target={triple}", f"-{level}", "-c", "-emit-llvm"]
    clang += ["-nostdlibinc", *args.clang]
    llc = [f"-mtriple={triple}", JUMPS, *llc_flags]
    link = [llvm_tool("wasm-ld"), "--no-entry", "--fatal-warnings", "--import-undefined"]
    link += ["--export-table", "--export=__stack_pointer"]
    link += [f"--export-if-defined=check{side}" for side in ("", "Left", "Right")]
    if args.wasm64:
        link.append("-mwasm64")
    if args.threads:
        llc.append("-mattr=+atomics")
        clang.append("-matomics")
        link += ["--shared-memory", "--export=__wasm_init_tls"]
    if args.pic:
        llc.append("-relocation-model=pic")
        clang += ["-fPIC", "-fvisibility=default"]

    def build(source: Path, name: str, backend: Backend, catches: bool, *flags: str) -> Path:
        ir = source
        if source.suffix != ".ll":
            ir = folder / f"{name}.bc"
            run(
                [*clang, "-fexceptions" if catches else "-fno-exceptions", *flags, source, "-o", ir]
            )
        more = [CATCHES] * catches + [VERIFY] * (backend is STACKVM)
        return backend.compile(ir, folder / f"{name}.o", level, [*llc, *more])

    objects = [build(INPUTS / "runtime.c", "runtime", STACKVM, False, "-std=c23")]
    mixed = ["-DWITH_STOCK"] * args.with_stock
    objects.append(build(args.source, "left", STACKVM, True, *mixed))
    if not args.one_side:
        backend = STOCK if args.with_stock else STACKVM
        objects.append(build(args.source, "right", backend, not args.right_as_c, "-DRIGHT", *mixed))
    module = folder / "test.wasm"
    run([*link, *objects, "-o", module])
    print(run([*node_for(llc), INPUTS / "host.cjs", module]).stdout, end="")


def main() -> int:
    args, llc_flags = parse()
    for level in ("O0", "O2"):
        with TemporaryDirectory() as folder:
            check(args, llc_flags, level, Path(folder))
    return 0


if __name__ == "__main__":
    exit_with(main)
