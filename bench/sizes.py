"""Makes the files whose sizes are measured: code alone, compressed, or after wasm-opt."""

from pathlib import Path

from harness.paths import BUILD, llvm_tool
from harness.process import run

WASM_OPT = BUILD / "wasm-opt" / "bin" / "wasm-opt"

# Every function is kept and exported, or wasm-opt would remove those that `main` does not reach.
_ALONE = (
    *("--no-entry", "--no-gc-sections", "--export-all", "--allow-undefined"),
    *("--compress-relocations", "--strip-all", "--keep-section=target_features"),
)


def link_alone(obj: Path, module: Path) -> None:
    """Link an object without libraries, and without padding for relocations."""
    run([llvm_tool("wasm-ld"), *_ALONE, obj, "-o", module])


def optimise(module: Path) -> None:
    """Run wasm-opt on a module. Like the linker, it keeps the functions' names."""
    run([WASM_OPT, "-O2", "--debuginfo", module, "-o", module])


def code_of(module: Path) -> Path:
    """Return a file with the module's code section."""
    code = module.with_suffix(".code")
    run([llvm_tool("llvm-objcopy"), f"--dump-section=CODE={code}", module, "/dev/null"])
    return code


def raw_gzip_brotli(file: Path) -> list[int]:
    """Return the size of a file as it is, and as each compressor makes it at its best."""
    run(["gzip", "--best", "--no-name", "--keep", "--force", file])
    run(["brotli", "--best", "--keep", "--force", file])
    return [Path(f"{file}{suffix}").stat().st_size for suffix in ("", ".gz", ".br")]
