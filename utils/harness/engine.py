"""Chooses the Node that runs a program: the system's, unless that may be too old."""

import re
from collections.abc import Sequence

from harness.paths import RECENT_NODE
from harness.process import Command, HarnessError

SYSTEM: Command = ("node",)
RECENT: Command = (RECENT_NODE, "--experimental-wasm-fp16")

# The llc flags whose code Debian 12's Node 18 does not load.
_NEEDS_RECENT = re.compile(
    r"-mattr=.*\+(relaxed-simd|fp16|gc|multimemory)\b"
    r"|-mcpu=bleeding-edge"
    r"|-mtriple=wasm64"
    r"|-wasm-use-legacy-eh=(0|false)"
)


def node_for(llc_flags: Sequence[str]) -> Command:
    """Return the Node for code that was compiled with these flags."""
    flag = next(filter(_NEEDS_RECENT.search, llc_flags), None)
    if flag is None:
        return SYSTEM
    if not RECENT_NODE.exists():
        raise HarnessError(
            f"{flag} needs Node 26; put micromamba on the PATH, or unpack Node into build/node"
        )
    return RECENT
