"""The tests of libc++ that need what WASI lacks, and that libc++ does not mark itself."""

from pathlib import Path

# A test that has one of these words needs what the word stands for.
BY_WORD = {
    "before_epoch_time": "needs the times of files to go back before 1970",
    "create_fifo": "needs named pipes",
    "create_socket": "needs sockets",
    # libc++ reports the 1 that `ferror` returns as an error number, and these expect its text.
    'TEST_IF_AIX("Broken pipe"': "needs the error numbers of Linux",
}


def unmet_need(tests: Path, name: str) -> str | None:
    """Say why a test is left out, if it is."""
    source = (tests / name).read_text(encoding="utf-8", errors="replace")
    return next((reason for word, reason in BY_WORD.items() if word in source), None)
