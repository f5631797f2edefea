"""Opens a page in headless Chromium, and prints the text of its `<pre id="output">`.

usage: chromium.py PAGE
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def output_of(page):
    """Return the text, once the page has nothing left to load."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            "chromium",
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            # The page needs no network, and the browser is to use none.
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--allow-file-access-from-files",
            f"--user-data-dir={profile}",
            # Chromium does not start as root otherwise.
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            # This clock stands still while a file is being fetched.
            "--virtual-time-budget=60000",
            "--dump-dom",
            page.resolve().as_uri(),
        ]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    output = re.search(r'<pre id="output">(.*?)</pre>', result.stdout, re.S)
    if not output:
        sys.exit(result.stderr)
    return html.unescape(output[1])


if __name__ == "__main__":
    print(output_of(Path(sys.argv[1])), end="")
