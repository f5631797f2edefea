"""Says what the benchmark is doing, on standard error."""

import sys
import time

_START = time.monotonic()


def progress(message: str) -> None:
    """Print a line that opens with the time spent so far."""
    minutes, seconds = divmod(int(time.monotonic() - _START), 60)
    print(f"[{minutes}:{seconds:02}] {message}", file=sys.stderr, flush=True)
