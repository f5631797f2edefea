"""usage: print_hints.py MODULE

Prints each branch hint, with its function and the instruction that llvm-objdump finds there.
Fails if the section breaks a rule of the proposal.
"""

import io
import re
import sys
from pathlib import Path

from harness import process

CUSTOM, CODE = 0, 10


def number(stream):
    value, shift = 0, 0
    while (byte := stream.read(1)[0]) >= 0x80:
        value, shift = value | (byte & 0x7F) << shift, shift + 7
    return value | byte << shift


def read(path):
    """Return the content of the hints' section, and where each body starts in the file."""
    data = Path(path).read_bytes()
    stream, hints, starts = io.BytesIO(data), None, []
    stream.seek(8)
    while stream.tell() < len(data):
        kind, size = number(stream), number(stream)
        end = stream.tell() + size
        if kind == CUSTOM and stream.read(number(stream)) == b"metadata.code.branch_hint":
            assert hints is None and not starts, "the section must come once, before the code"
            hints = data[stream.tell() : end]
        for _ in range(number(stream) if kind == CODE else 0):
            size = number(stream)
            starts.append(stream.tell())
            stream.seek(size, io.SEEK_CUR)
        stream.seek(end)
    return hints, starts


def main():
    module = sys.argv[1]
    hints, starts = read(module)
    if hints is None:
        print("no hints")
        return 0
    description = process.run(["obj2yaml", module]).stdout
    first = int(re.search(r"Type: +CODE\n(?:.*\n)*?.*- Index: +(\d+)", description)[1])
    places, name = {}, ""
    for line in process.run(["llvm-objdump", "--disassemble", module]).stdout.splitlines():
        if label := re.fullmatch(r"\w+ <(.*)>:", line):
            name = label[1]
        elif instruction := re.match(r" *(\w+):[ \w]+\t(\S+)\s*(\d*)", line):
            places[int(instruction[1], 16)] = (name, instruction[2], instruction[3])

    stream, last = io.BytesIO(hints), (-1, 0)
    for _ in range(number(stream)):
        function = number(stream)
        assert function > last[0], "functions must ascend"
        for _ in range(number(stream)):
            offset, size, likely = number(stream), number(stream), number(stream)
            assert (function, offset) > last and size == 1
            last = (function, offset)
            name, mnemonic, depth = places[starts[function - first] + offset]
            assert mnemonic in ("if", "br_if"), f"{name} has a hint at '{mnemonic}'"
            print(f"{name}:", f"{mnemonic} {depth}".strip(), ("unlikely", "likely")[likely])
    assert not stream.read()
    return 0


if __name__ == "__main__":
    process.exit_with(main)
