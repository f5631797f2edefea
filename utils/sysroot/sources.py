"""The source trees: Debian's, unless the user names others."""

import functools
import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness.paths import ROOT
from harness.process import HarnessError

# These hold nothing that is compiled, and most of the files.
_IGNORED = {".git", "test", "docs", "__pycache__"}


@dataclass(frozen=True)
class Source:
    """A Debian source package, or else the tree `named`. Only `parts` of it are used."""

    package: str
    parts: tuple[str, ...]
    named: Path | None

    def folder(self) -> Path:
        """Return the root of the tree, after fetching it if need be."""
        return _locate(self)

    def digest(self) -> str:
        """Return a hash of the files."""
        return _digest(self)


@functools.cache
def _locate(source: Source) -> Path:
    if source.named:
        for part in source.parts:
            if not (source.named / part).exists():
                raise HarnessError(f"{source.named} lacks '{part}', which {source.package} has")
        return source.named.resolve()
    command = [str(ROOT / "scripts" / "fetch-source"), source.package, *source.parts]
    # The script's messages go straight to the user, who may be waiting for a download.
    fetched = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if fetched.returncode != 0:
        raise HarnessError(
            f"could not fetch {source.package}; docs/using/libraries.md says how to name a tree"
        )
    return Path(fetched.stdout.removesuffix("\n"))


@functools.cache
def _digest(source: Source) -> str:
    root = source.folder()
    digest = hashlib.sha256()
    if not source.named:
        # The package's description has the hashes of its archives.
        (description,) = root.with_name("download").glob("*.dsc")
        return hashlib.sha256(description.read_bytes()).hexdigest()
    pending = [root / part for part in source.parts]
    while pending:
        path = pending.pop()
        if path.is_dir():
            pending += sorted(child for child in path.iterdir() if child.name not in _IGNORED)
        elif path.is_file():
            digest.update(bytes(path.relative_to(root)) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def wasi_libc(named: Path | None) -> Source:
    """Describe wasi-libc's tree."""
    code = ("dlmalloc", "fts", "libc-bottom-half", "libc-top-half", "stub-pthreads")
    licences = ("LICENSE", "LICENSE-APACHE", "LICENSE-APACHE-LLVM", "LICENSE-MIT")
    return Source("wasi-libc", ("Makefile", "scripts", *code, *licences), named)


def llvm(named: Path | None) -> Source:
    """Describe LLVM's tree."""
    libraries = ("compiler-rt", "libc", "libcxx", "libcxxabi", "libunwind", "third-party")
    return Source("llvm-toolchain-22", ("cmake", "llvm/cmake", "runtimes", *libraries), named)
