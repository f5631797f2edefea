"""Puts the recipes' products where the drivers look for them."""

import filecmp
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.paths import ROOT, llvm_tool
from harness.process import run
from sysroot.recipes import DEFAULT_TRIPLE

OVERLAY = ROOT / "runtime" / "include"

# Libraries that builds ask for by habit. What they would hold is in libc.a, or needless.
_EMPTY_LIBRARIES = [
    "atomic",
    "c++fs",
    "c-printscan-long-double",
    "crypt",
    "dl",
    "gcc",
    "gcc_eh",
    "gcc_s",
    "m",
    "pthread",
    "resolv",
    "rt",
    "setjmp",
    "ssp",
    "ssp_nonshared",
    "stdc++fs",
    "unwind",
    "util",
    "wasi-emulated-getpid",
    "wasi-emulated-mman",
    "wasi-emulated-process-clocks",
    "wasi-emulated-pthread",
    "wasi-emulated-signal",
    "xnet",
]

_LICENCES_OF_LIBC = [
    "LICENSE",
    "LICENSE-APACHE",
    "LICENSE-APACHE-LLVM",
    "LICENSE-MIT",
    "libc-bottom-half/cloudlibc/LICENSE",
    "libc-top-half/musl/COPYRIGHT",
    "fts/musl-fts/COPYING",
]

# The only headers in which the targets differ.
_OWN_IN_WASIP2 = ("__wasi_snapshot.h", "netdb.h")

_THREAD_START = "libc-top-half/musl/src/thread/wasm32/wasi_thread_start.s"


def _files_in(folder: Path) -> dict[Path, Path]:
    return {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}


def _copy(source: Path, target: Path) -> None:
    """Copy a file, but leave an equal one alone, so that nothing is rebuilt on its account."""
    if not target.exists() or not filecmp.cmp(source, target, shallow=False):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _mirror(files: Mapping[Path, Path], folder: Path, others: Iterable[str] = ()) -> None:
    """Make `folder` hold these files and no more, outside its subfolders `others`."""
    for name, stale in _files_in(folder).items():
        if name not in files and name.parts[0] not in others:
            stale.unlink()
    for name, source in files.items():
        _copy(source, folder / name)


def _link(link: Path, target: Path | str) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def _merge(output: Path, archives: Iterable[Path]) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    output.unlink(missing_ok=True)
    run([llvm_tool("llvm-ar"), "qcL", output, *archives])


def _replace_assembly(archive: Path, source: Path) -> None:
    """Swap the object of an assembly file for its text, so that StackVM assembles it."""
    run([llvm_tool("llvm-ar"), "d", archive, source.with_suffix(".o").name])
    run([llvm_tool("llvm-ar"), "q", archive, source])


@dataclass(frozen=True)
class Layout:
    """The folders of one build."""

    build: Path

    @property
    def sysroot(self) -> Path:
        """The folder that clang's --sysroot names."""
        return self.build / "lib" / "stackvm" / "sysroot"

    @property
    def bitcode(self) -> Path:
        """The folder from which the linker's driver makes the libraries."""
        return self.build / "lib" / "stackvm" / "bitcode"

    @property
    def licences(self) -> Path:
        """The folder of the upstream licences, which go into the packages."""
        return self.build / "share" / "doc" / "stackvm" / "licenses"

    def add_headers(self, libc: Path) -> None:
        """Install the C headers, and the empty libraries.

        clang searches include/TRIPLE and then include, so the runtime's headers go in the first
        and can reach wasi-libc's with #include_next.
        """
        include = self.sysroot / "include"
        # The third is the first's old name.
        triples = (DEFAULT_TRIPLE, "wasm32-wasip1-threads", "wasm32-wasi", "wasm32-wasip2")
        _mirror(_files_in(libc / "include" / DEFAULT_TRIPLE), include, ("c++", *triples))
        _mirror(_files_in(OVERLAY), include / DEFAULT_TRIPLE)
        for triple in triples[1:3]:
            _link(include / triple, DEFAULT_TRIPLE)
        overlay = {n: f for n, f in _files_in(OVERLAY).items() if str(n) not in _OWN_IN_WASIP2}
        _mirror(overlay, include / "wasm32-wasip2", _OWN_IN_WASIP2)
        _copy(OVERLAY / "setjmp.h", self.sysroot.parent / "include" / "setjmp.h")

        libraries = self.sysroot / "lib" / DEFAULT_TRIPLE
        libraries.mkdir(parents=True, exist_ok=True)
        _link(libraries.with_name("wasm32-wasi"), DEFAULT_TRIPLE)
        # clang names a start file, but the linker finds the entry point in libc.a.
        starts = ("crt1-command.o", "crt1-reactor.o")
        for file in (*(f"lib{name}.a" for name in _EMPTY_LIBRARIES), *starts):
            (libraries / file).write_bytes(b"!<arch>\n")

    def add_libc(self, libc: Path, source: Path, triple: str, abi: str) -> None:
        """Install wasi-libc's bitcode, with its optional libraries as part of libc.a."""
        made, folder = libc / "lib" / triple, self.bitcode / abi / triple
        optional = [made / "libdl.a", *sorted(made.glob("libwasi-emulated-*.a"))]
        _merge(folder / "libc.a", [made / "libc.a", *optional])
        if triple.endswith("-threads"):
            _replace_assembly(folder / "libc.a", source / _THREAD_START)
        for name in ("setjmp", "c-without-bulk-memory", "c-printscan-no-floating-point"):
            _copy(made / f"lib{name}.a", folder / f"lib{name}.a")
        if abi == "standard":
            _mirror(_files_in(libc / "include" / triple), self.build / "libc-headers" / triple)
        for name in _OWN_IN_WASIP2 if triple == "wasm32-wasip2" else ():
            _copy(libc / "include" / triple / name, self.sysroot / "include" / triple / name)
        for name in _LICENCES_OF_LIBC:
            _copy(source / name, self.licences / "wasi-libc" / name)

    def add_compiler_rt(self, made: Path, source: Path, name: str, abi: str = "") -> None:
        """Install the builtins for one ABI, or the profile runtime."""
        archive = made / "lib" / "wasi" / f"libclang_rt.{name}-wasm32.a"
        _copy(archive, self.bitcode / abi / f"libclang_rt.{name}.a")
        self._add_llvm_licence(source, "compiler-rt")

    def add_libcxx(self, made: Path, source: Path, abi: str) -> None:
        """Install the bitcode and headers of the C++ libraries, which become one archive."""
        libraries, merged = made / "lib", self.bitcode / abi / "libc++.a"
        _merge(merged, [libraries / "libc++.a", libraries / "libc++abi.a"])
        # Each of the two has the unwinder, and this deletes one member of each name.
        unwinder = run([llvm_tool("llvm-ar"), "t", libraries / "libunwind.a"]).stdout.split()
        run([llvm_tool("llvm-ar"), "d", merged, *unwinder])
        _copy(libraries / "libc++experimental.a", merged.with_name("libc++experimental.a"))
        if abi != "standard":
            return
        _mirror(_files_in(made / "include" / "c++"), self.sysroot / "include" / "c++")
        _mirror(_files_in(made / "share" / "libc++"), self.sysroot / "share" / "libc++")
        _copy(made / "lib" / "libc++.modules.json", self.sysroot / "lib" / "libc++.modules.json")
        # libc++ takes its conversions of floats from LLVM's libc.
        for project in ("libcxx", "libcxxabi", "libunwind", "libc"):
            self._add_llvm_licence(source, project)

    def _add_llvm_licence(self, source: Path, project: str) -> None:
        _copy(source / project / "LICENSE.TXT", self.licences / project / "LICENSE.TXT")
