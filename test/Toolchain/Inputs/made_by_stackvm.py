"""usage: made_by_stackvm.py FILE...

Fails unless each object or module names StackVM as a producer.
"""

import sys
from pathlib import Path

from harness import objects, process


def main():
    for name in sys.argv[1:]:
        objects.require_stackvm(Path(name))
    return 0


if __name__ == "__main__":
    process.exit_with(main)
