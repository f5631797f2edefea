"""The table of programs. To add one, write its driver and give it a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent

_COMMON_FLAGS = (
    # Native targets may fuse a multiply and an add, or make char unsigned.
    "-ffp-contract=off",
    "-fsigned-char",
    # Debian keeps the libraries' headers beside the host's own, so search there last.
    "-idirafter/usr/include",
)


@dataclass(frozen=True)
class Program:
    """A driver that includes its whole library, so that the program is one module."""

    name: str
    file: str
    library_flags: Sequence[str] = ()
    wasi_flags: Sequence[str] = ()
    # Whether it has handlers when it is built with exceptions.
    throws: bool = False
    needs_simd: bool = False

    @property
    def driver(self) -> Path:
        """The source file."""
        return BENCH / "drivers" / self.file

    @property
    def is_rust(self) -> bool:
        """Whether rustc compiles it, and not clang."""
        return self.driver.suffix == ".rs"

    @property
    def flags(self) -> Sequence[str]:
        """The flags for clang that the native and WebAssembly builds share."""
        return [*_COMMON_FLAGS, *self.library_flags]


PROGRAMS = (
    Program(
        "duktape",
        "duktape.c",
        ["-isystem/usr/share/duktape"],
        wasi_flags=[f"-isystem{BENCH / 'wasi'}"],
    ),
    Program("stb_image", "stb_image.c", ["-DSTBI_NO_SIMD", "-DSTBI_NO_THREAD_LOCALS"]),
    Program("xxhash", "xxhash.c", ["-DXXH_VECTOR=0"]),
    Program("json", "json.cpp", throws=True),
    Program("fmt", "fmt.cpp", ["-DFMT_HEADER_ONLY"], throws=True),
    Program("glm", "glm.cpp", ["-DGLM_FORCE_PURE"]),
    Program(
        "gtest",
        "gtest.cpp",
        [
            "-isystem/usr/src/googletest/googletest",
            "-isystem/usr/src/googletest/googletest/include",
            "-DGTEST_HAS_PTHREAD=0",
        ],
        wasi_flags=["-DGTEST_HAS_STREAM_REDIRECTION=0", "-D_WASI_EMULATED_SIGNAL"],
        throws=True,
    ),
    Program("pairs", "pairs.cpp"),
    Program("simde", "simde.c", needs_simd=True),
    Program("rust", "rust.rs"),
)
