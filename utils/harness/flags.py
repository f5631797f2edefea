"""One list of flags for a file, whether it is C, C++ or IR.

Flags are spelled as llc spells them. A file may carry its own in a comment:

    // FLAGS: -mattr=+multivalue -target-abi=experimental-mv
"""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.process import HarnessError

_COMMENT = re.compile(r"^[ \t]*(?://|;)[ \t]*FLAGS:(.*)$", re.MULTILINE)
_LEVEL = re.compile(r"-(O[0-3sz])")
_FRONT_END_PREFIXES = ("-D", "-U", "-I", "-std=")


@dataclass(frozen=True)
class Flags:
    """Flags shared out between the tools. `level` is such as "O2", if one was given."""

    clang: Sequence[str]
    llc: Sequence[str]
    level: str | None


def _flags_in_file(source: Path) -> list[str]:
    comment = _COMMENT.search(source.read_text(encoding="utf-8-sig", errors="replace"))
    try:
        return shlex.split(comment[1]) if comment else []
    except ValueError as error:
        raise HarnessError(f"{source}: in the FLAGS comment: {error}") from error


def _clang_spelling(llc_flag: str) -> list[str]:
    """Translate a flag that also shapes the IR, through types or function attributes."""
    name, _, value = llc_flag.lstrip("-").partition("=")
    if name == "mcpu":
        return [f"-mcpu={value}"]
    if name == "mtriple":
        return [f"--target={value}"]
    if name == "target-abi":
        return ["-Xclang", "-target-abi", "-Xclang", value]
    if name == "wasm-enable-eh":
        return ["-fwasm-exceptions"]
    if name == "wasm-enable-sjlj":
        return ["-mexception-handling"]
    if name == "mattr":
        return [
            f"-mno-{feature[1:]}" if feature.startswith("-") else f"-m{feature.lstrip('+')}"
            for feature in value.split(",")
        ]
    return []


def flags_for(source: Path, extra: Sequence[str] = ()) -> Flags:
    """Share out the flags in the FLAGS comment of `source`, followed by `extra`."""
    clang: list[str] = []
    llc: list[str] = []
    level = None
    for flag in [*_flags_in_file(source), *extra]:
        if match := _LEVEL.fullmatch(flag):
            level = match[1]
        elif flag.startswith(_FRONT_END_PREFIXES):
            clang.append(flag)
        else:
            llc.append(flag)
            clang += _clang_spelling(flag)
    return Flags(clang, llc, level)
