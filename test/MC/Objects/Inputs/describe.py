"""Prints what a linker sees in an object, one sorted fact a line, without code or numbering."""

import re
import sys

text = sys.stdin.read()
text = re.sub(r"\n    Relocations:(\n      .*)+", "", text)
text = re.sub(r"\n  - Type: +(TYPE|FUNCTION|ELEM|CODE|DATA)(\n    .*)+", "", text)
text = re.sub(r"\n      - Name: +StackVM\n.*", "", text)
text = re.sub(r"\b(Index|SigIndex|Function|Segment|Symbol|Global|Table|Section): +\d+", "", text)
print(
    *sorted(
        " ".join(fact.split()) for fact in re.split(r"\n {2,6}- |\n    \w+:$", text, flags=re.M)
    ),
    sep="\n",
)
