"""How each library's own build system is told to write bitcode."""

import re
import shutil
from pathlib import Path

from harness.paths import llvm_tool
from harness.process import run
from sysroot.cache import WORK, Inputs, Recipe
from sysroot.sources import Source

DEFAULT_TRIPLE = "wasm32-wasip1"
TRIPLES: dict[str, list[str]] = {
    DEFAULT_TRIPLE: [],
    "wasm32-wasip1-threads": ["THREAD_MODEL=posix"],
    "wasm32-wasip2": ["WASI_SNAPSHOT=p2"],
}
ABIS = {"standard": "", "multivalue": "-Xclang -target-abi -Xclang experimental-mv"}

# The sources are older than this clang, which has warnings that they do not heed.
_BITCODE = f"-O2 -DNDEBUG -emit-llvm -w -ffile-prefix-map={WORK}/="
_MEMORY_FUNCTIONS = ("memcpy", "memmove", "memset")


def _make(triple: str, flags: str, *arguments: str) -> list[str]:
    tools = [f"{name.upper()}={llvm_tool(f'llvm-{name}')}" for name in ("ar", "nm")]
    return [
        *("make", "--silent", "--directory=libc", f"CC={llvm_tool('clang')}", *tools),
        *(f"TARGET_TRIPLE={triple}", *TRIPLES[triple], f"SYSROOT={WORK}/out"),
        f"EXTRA_CFLAGS={_BITCODE} --sysroot={WORK}/out {flags}",
        *arguments,
    ]


def _keep_objects_of_either_abi(work: Path) -> None:
    """Leave for make to compile again only the files in which the two ABIs differ.

    Those are the ones that pass or return an aggregate, which under the standard ABI shows as
    `byval` or `sret`. The functions on complex numbers stay as they are: under the multi-value
    ABI clang crashes on such a parameter, so no program can call them.
    """
    objects = work / "out" / "objects"
    shutil.copytree(
        work / "standard" / "objects", objects, ignore=shutil.ignore_patterns("*.stamp")
    )
    bitcode = [file for file in objects.rglob("*.o") if file.read_bytes().startswith(b"BC")]
    run([llvm_tool("llvm-dis"), *bitcode])
    for file in bitcode:
        name = str(file.relative_to(objects))
        listing = file.with_name(f"{file.name}.ll")
        if re.search(rb"\b(byval|sret)\(", listing.read_bytes()) and "complex" not in name:
            file.unlink()
        listing.unlink()


def libc(source: Source, triple: str, abi: str) -> Recipe:
    """Build wasi-libc, with `long double` in printf and scanf."""
    flags, objects, libraries = ABIS[abi], f"{WORK}/out/objects", f"{WORK}/out/lib/{triple}"
    headers = f"{objects}/copy-include-headers.stamp"
    # No object is out of date, and the headers are installed before any is compiled.
    common = [f"OBJDIR={objects}", f"--assume-old={headers}"]
    strings = f"{objects}/plain/libc-top-half/musl/src/string"
    plain = [f"{strings}/{name}.o" for name in _MEMORY_FUNCTIONS]
    commands = [
        ["cp", "--recursive", "--dereference", "--preserve=timestamps", "source", "libc"],
        _make(triple, flags, f"OBJDIR={objects}", headers),
        _make(triple, flags, *common, f"{libraries}/libc-printscan-no-floating-point.a"),
        # These files are the ones that the Makefile would compile without `long double`.
        _make(triple, flags, *common, "MUSL_PRINTSCAN_SOURCES=", "libc"),
        # With bulk memory these functions use its instructions, which otherwise are calls of them.
        _make(triple, "-U__wasm_bulk_memory__ -fno-builtin", f"OBJDIR={objects}/plain", *plain),
        [llvm_tool("llvm-ar"), "rc", f"{libraries}/libc-without-bulk-memory.a", *plain],
    ]
    name, title = f"libc-{triple}-{abi}", f"wasi-libc for {triple}, with the {abi} ABI"
    if abi == "standard":
        return Recipe(name, title, {"source": source}, commands)
    inputs: Inputs = {"source": source, "standard": libc(source, triple, "standard")}
    return Recipe(name, title, inputs, commands, prepare=_keep_objects_of_either_abi)


def _configure(project: str, flags: str, options: dict[str, str]) -> list[str]:
    flags = f"{_BITCODE} --sysroot={WORK}/libc {flags}"
    settings = {
        "CMAKE_SYSTEM_NAME": "WASI",
        "CMAKE_SYSTEM_PROCESSOR": "wasm32",
        "UNIX": "ON",
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_INSTALL_PREFIX": f"{WORK}/out",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_C_COMPILER": llvm_tool("clang"),
        "CMAKE_CXX_COMPILER": llvm_tool("clang++"),
        "LLVM_DEFAULT_TARGET_TRIPLE": DEFAULT_TRIPLE,
        **{f"CMAKE_{language}_COMPILER_TARGET": DEFAULT_TRIPLE for language in ("C", "CXX", "ASM")},
        **{f"CMAKE_{language}_FLAGS_RELEASE": flags for language in ("C", "CXX")},
        **{f"CMAKE_{language}_FLAGS": f"--sysroot={WORK}/libc" for language in ("C", "CXX")},
        **options,
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    return ["cmake", "-G", "Ninja", "-S", f"llvm/{project}", "-B", "build", *definitions]


def _install(*targets: str) -> list[str]:
    return ["cmake", "--build", "build", "--target", *targets]


_COMPILER_RT = {
    "COMPILER_RT_DEFAULT_TARGET_ONLY": "ON",
    "COMPILER_RT_OS_DIR": "wasi",
    "COMPILER_RT_INCLUDE_TESTS": "OFF",
    "COMPILER_RT_HAS_FPIC_FLAG": "OFF",
}


def builtins(llvm: Source, headers: Recipe, abi: str) -> Recipe:
    """Build the functions that compiled code calls for wide and complex arithmetic."""
    options = {**_COMPILER_RT, "COMPILER_RT_BAREMETAL_BUILD": "ON"}
    commands = [_configure("compiler-rt/lib/builtins", ABIS[abi], options), _install("install")]
    title = f"compiler-rt's builtins, with the {abi} ABI"
    return Recipe(f"builtins-{abi}", title, {"llvm": llvm, "libc": headers}, commands)


def profile(llvm: Source, headers: Recipe) -> Recipe:
    """Build the profile runtime. It passes no aggregate, so it serves both ABIs."""
    others = [
        "BUILTINS",
        "CRT",
        "SANITIZERS",
        "XRAY",
        "LIBFUZZER",
        "CTX_PROFILE",
        "MEMPROF",
        "ORC",
        "GWP_ASAN",
    ]
    options = {**_COMPILER_RT, **{f"COMPILER_RT_BUILD_{name}": "OFF" for name in others}}
    # runtime/Profile defines these two.
    flags = "-D_WASI_EMULATED_SIGNAL -Dmmap=__stackvm_map_profile -Dmunmap=__stackvm_unmap_profile"
    commands = [_configure("compiler-rt", flags, options), _install("install-profile")]
    title = "compiler-rt's profile runtime"
    return Recipe("profile", title, {"llvm": llvm, "libc": headers}, commands)


# libc++ takes any musl to have this function, and copies by itself where it is not implemented.
_NO_COPY_FILE_RANGE = """
#include <__errno.h>
#include <__errno_values.h>
static inline long copy_file_range(int from, ...) { return errno = ENOSYS, -1; }
"""


def cxx(llvm: Source, headers: Recipe, abi: str) -> Recipe:
    """Build libc++, libc++abi and libunwind.

    They are compiled with exceptions and threads, which code generation can take away again.
    """
    flags = f"-fwasm-exceptions -pthread -fdeclspec -include {WORK}/missing.h {ABIS[abi]}"
    # The last error number, ENOTCAPABLE. Without it, any code of the system passes for an errno.
    flags += " -DELAST=76"
    options = {
        "LLVM_ENABLE_RUNTIMES": "libcxx;libcxxabi;libunwind",
        "LLVM_INCLUDE_TESTS": "OFF",
        "LLVM_INCLUDE_DOCS": "OFF",
        # These two fix the layout of libc++'s types, which stored objects depend on.
        "LIBCXX_ABI_VERSION": "2",
        "LIBCXX_HAS_MUSL_LIBC": "ON",
        "LIBCXX_HAS_PTHREAD_API": "ON",
        "LIBCXX_INCLUDE_BENCHMARKS": "OFF",
        "LIBCXXABI_HAS_PTHREAD_API": "ON",
        "LIBCXXABI_ENABLE_ASSERTIONS": "OFF",
        "LIBCXXABI_ENABLE_STATIC_UNWINDER": "ON",
        # The demangler would add over 100 KB to every program.
        "LIBCXXABI_NON_DEMANGLING_TERMINATE": "ON",
        "LIBUNWIND_ENABLE_ASSERTIONS": "OFF",
    }
    for library in ("LIBCXX", "LIBCXXABI", "LIBUNWIND"):
        options[f"{library}_ENABLE_SHARED"] = "OFF"
        # Where there are no shared libraries, CMake gives their targets the static ones' files.
        options[f"{library}_SHARED_OUTPUT_NAME"] = f"unused-{library}"
    commands = [_configure("runtimes", flags, options), _install("install")]
    title = f"libc++, libc++abi and libunwind, with the {abi} ABI"
    inputs: Inputs = {"llvm": llvm, "libc": headers}
    return Recipe(f"cxx-{abi}", title, inputs, commands, {"missing.h": _NO_COPY_FILE_RANGE})
