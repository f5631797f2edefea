"""The table of programs. To add one, write its driver and give it a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bench import sources

BENCH = Path(__file__).resolve().parent

_COMMON_FLAGS = (
    # Native targets may fuse a multiply and an add, or make char unsigned.
    "-ffp-contract=off",
    "-fsigned-char",
    # Debian keeps the libraries' headers beside the host's own, so search there last.
    "-idirafter/usr/include",
)
_NO_SETJMP = f"-isystem{BENCH / 'wasi'}"


@dataclass(frozen=True)
class Program:
    """A driver that includes its whole library, so that the program is one module."""

    name: str
    file: str
    library_flags: Sequence[str] = ()
    wasi_flags: Sequence[str] = ()
    # Whether its driver throws or jumps, so that it must be built with exceptions.
    throws: bool = False
    needs_simd: bool = False
    # Returns the library's folder, if no installed package has it.
    fetch: Callable[[], Path] | None = None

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
        fetched = [f"-isystem{self.fetch()}"] if self.fetch else []
        return [*_COMMON_FLAGS, *fetched, *self.library_flags]


_PLAIN = (
    Program(
        "duktape",
        "duktape.c",
        ["-isystem/usr/share/duktape"],
        wasi_flags=[_NO_SETJMP],
    ),
    Program("lua", "lua.c", wasi_flags=[_NO_SETJMP, "-D_WASI_EMULATED_SIGNAL"], fetch=sources.lua),
    Program("sqlite", "sqlite.c", fetch=sources.sqlite),
    Program("stb_image", "stb_image.c", ["-DSTBI_NO_SIMD", "-DSTBI_NO_THREAD_LOCALS"]),
    Program("xxhash", "xxhash.c", ["-DXXH_VECTOR=0"]),
    Program("json", "json.cpp"),
    Program("fmt", "fmt.cpp", ["-DFMT_HEADER_ONLY"]),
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
    ),
    Program("pairs", "pairs.cpp"),
    Program("simde", "simde.c", needs_simd=True),
    Program("rust", "rust.rs"),
)


def _throwing(program: Program) -> Program:
    """Return the same library with its driver that throws, and with the real `setjmp.h`."""
    name = f"{program.name}_throwing"
    flags = [flag for flag in program.wasi_flags if flag != _NO_SETJMP]
    file = name + program.driver.suffix
    return replace(program, name=name, file=file, wasi_flags=flags, throws=True)


PROGRAMS = (*_PLAIN, *(_throwing(p) for p in _PLAIN if p.name in ("duktape", "json", "gtest")))
