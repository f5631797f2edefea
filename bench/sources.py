"""Fetches the libraries of which Debian has the sources only as a source package."""

import tempfile
from functools import cache
from pathlib import Path

from harness.paths import CACHE, llvm_tool
from harness.process import run
from suites.record import fetch_source


@cache
def lua() -> Path:
    """Return the folder with Lua's sources."""
    return fetch_source("lua5.4") / "src"


@cache
def sqlite() -> Path:
    """Return a folder with `sqlite3.c`, the one file into which SQLite's build joins it."""
    tree = fetch_source("sqlite3")
    folder = CACHE / f"sqlite-{(tree / 'VERSION').read_text(encoding='utf-8').strip()}"
    if not (folder / "sqlite3.c").exists():
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            # The Makefile cannot take a path with a space in it.
            Path(scratch, "source").symlink_to(tree)
            settings = ["TOP=source", f"BCC={llvm_tool('clang')}"]
            run(["make", "-C", scratch, "-f", "source/main.mk", *settings, "sqlite3.c"])
            Path(scratch, "sqlite3.c").replace(folder / "sqlite3.c")
    return folder
