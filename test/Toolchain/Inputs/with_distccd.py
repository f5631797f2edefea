"""usage: with_distccd.py ARG...

Runs `distcc stackvm-cc ARG...` against a distccd of its own on the loopback address, with no
fallback to a local compile. Prints the server's log.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import paths, process

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(server, log):
    while "daemon started" not in log.read_text(encoding="utf-8"):
        if server.poll() is not None:
            raise process.HarnessError(f"distccd stopped:\n{log.read_text(encoding='utf-8')}")
        time.sleep(0.05)


def compile_in(folder):
    # Started by root, distccd becomes another user, who may be shut out of the checkout.
    folder.chmod(0o755)
    scratch = folder / "scratch"
    scratch.mkdir()
    scratch.chmod(0o1777)
    process.run(["cmake", "--install", paths.BUILD, "--prefix", folder])
    allowed, log, port = folder / "allowed", folder / "log", free_port()
    allowed.write_text(f"{folder}/bin/stackvm-cc\n", encoding="utf-8")
    os.environ.update(
        DISTCC_CMDLIST=str(allowed),
        DISTCC_DIR=str(folder),
        DISTCC_FALLBACK="0",
        DISTCC_HOSTS=f"{LOOPBACK}:{port}",
        TMPDIR=str(scratch),
    )
    command = [
        *("distccd", "--daemon", "--no-detach", "--jobs=1", "--log-stderr", "--log-level=info"),
        *(f"--listen={LOOPBACK}", f"--allow={LOOPBACK}/32", f"--port={port}"),
    ]
    with (
        log.open("w") as stream,
        subprocess.Popen(command, stderr=stream, start_new_session=True) as server,
    ):
        try:
            wait_for(server, log)
            process.run(["distcc", "stackvm-cc", *sys.argv[1:]], timeout=60)
        finally:
            server.terminate()
    print(log.read_text(encoding="utf-8"))


def main():
    # lit's own temporary folder is closed to other users.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        compile_in(Path(folder))
    return 0


if __name__ == "__main__":
    process.exit_with(main)
