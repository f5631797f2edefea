"""The tests of libc++ that need what WASI lacks, and that libc++ does not mark itself."""

from pathlib import Path

# A test that has one of these words needs what the word stands for.
BY_WORD = {
    "create_fifo": "needs named pipes",
    "create_socket": "needs sockets",
    # libc++ reports the 1 that `ferror` returns as an error number, and these expect its text.
    'TEST_IF_AIX("Broken pipe"': "needs the error numbers of Linux",
}

BY_NAME: dict[str, str] = {}


def unmet_need(tests: Path, name: str) -> str | None:
    """Say why a test is left out, if it is."""
    source = (tests / name).read_text(encoding="utf-8", errors="replace")
    found = (reason for word, reason in BY_WORD.items() if word in source)
    return BY_NAME.get(name) or next(found, None)
