"""Read -debug-pass=Arguments, and name each pass that has no test of its own in a folder."""

import re
import sys
from pathlib import Path

from harness.round_trip import STAGES

LLVMS = (*STAGES, "stack-protector")


def has_test(root, name):
    runs_alone = re.compile(
        rf"RUN:.* (-run-pass={name}|-start-before={name} -stop-after={name})\s",
    )
    folder = root / name.removeprefix("stackvm-")
    tests = [*folder.glob("*.ll"), *folder.glob("*.mir")]
    return any(runs_alone.search(test.read_text(encoding="utf-8")) for test in tests)


listed = [word.removeprefix("-") for word in sys.stdin.read().split()]
ours = [name for name in listed if name.startswith("stackvm-")]
if not ours:
    sys.exit("the listing has none of StackVM's passes")
untested = [name for name in (*ours, *LLVMS) if not has_test(Path(sys.argv[1]), name)]
for name in untested:
    print(f"no test in {name.removeprefix('stackvm-')}/ runs only {name}")
sys.exit(bool(untested))
