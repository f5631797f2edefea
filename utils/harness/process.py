"""Runs and measures commands."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

Command = Sequence[str | Path]


class HarnessError(Exception):
    """A step failed. The message is meant for the user."""


@dataclass(frozen=True)
class Result:
    """What a finished command printed and cost. A negative status is a signal."""

    command: Command
    status: int
    stdout: str
    stderr: str
    cpu_seconds: float
    peak_bytes: int
    timed_out: bool

    @property
    def outcome(self) -> str:
        """Say in a few words how the command ended."""
        if self.timed_out:
            return "timed out"
        if self.status < 0:
            return f"killed by {signal.Signals(-self.status).name}"
        return f"exit status {self.status}"


def shell_line(command: Command) -> str:
    """Quote a command so that it can be pasted into a shell."""
    return shlex.join(map(str, command))


def attempt(command: Command, timeout: float = 600) -> Result:
    """Run a command with no input and return its result, whether or not it succeeds."""
    timed_out = threading.Event()
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr) as child,
    ):

        def stop() -> None:
            timed_out.set()
            os.kill(child.pid, signal.SIGKILL)

        timer = threading.Timer(timeout, stop)
        timer.start()
        try:
            # Unlike Popen.wait, wait4 reports what this one child used.
            _, status, usage = os.wait4(child.pid, 0)
        finally:
            timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        return Result(
            command=command,
            status=child.returncode,
            stdout=stdout.read(),
            stderr=stderr.read(),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_bytes=usage.ru_maxrss * 1024,
            timed_out=timed_out.is_set(),
        )


def run(command: Command, timeout: float = 600) -> Result:
    """Run a command, and raise HarnessError with its output unless it succeeds."""
    result = attempt(command, timeout)
    if result.status != 0:
        output = result.stdout + result.stderr
        raise HarnessError(f"{result.outcome} from: {shell_line(command)}\n{output}".rstrip())
    return result


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Exit with the status that `main` returns, or with a message if a step fails."""
    try:
        sys.exit(main())
    except (HarnessError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
