"""Checks a page's listings against the compilers: check_listings.py PAGE LLC... -- STOCK_LLC...

The page's `llvm` listing is the input, and its last function is the one that is shown. The words
after a fence say what a listing must be:

    mir PASS        the function's body after that pass; `before=PASS` for the body before it
    mir PASS bb.N   one block of it
    mir stock PASS  the same from the built-in backend, without its implicit operands
    asm             the function's assembly
    asm both        the built-in backend's assembly, then `|`, then StackVM's; `;` starts a remark
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text(encoding="utf-8")
divide = sys.argv.index("--")
STACKVM, STOCK = sys.argv[2:divide], sys.argv[divide + 1 :]
(_, _, source), *listings = re.findall(r"^```(llvm|mir|asm) ?(.*?)\n(.*?)^```", page, re.M | re.S)
assert len(listings) > 3, "the page has lost its listings"


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def compile_with(llc, flag):
    command = [*llc, flag, "-o", "-"]
    return subprocess.check_output(command, input=source, text=True)


def assembly(llc):
    last = compile_with(llc, "-asm-verbose=false").split("end_function")[-2]
    return [*lines(last.split(".functype")[-1])[1:], "end_function"]


def mir(words):
    llc = STOCK if words[0] == "stock" else STACKVM
    stage, *block = words[1:] if llc is STOCK else words
    flag = f"-stop-{stage}" if "=" in stage else f"-stop-after={stage}"
    body = compile_with(llc, flag).split("\nbody:")[-1]
    body = re.sub(r",? implicit.*|killed |(successors|liveins):.*", "", body)
    blocks = re.split(r"^(?=bb\.)", "\n".join(lines(body)[1:-1]), flags=re.M)[1:]
    if block:
        blocks = [text for text in blocks if re.match(rf"{re.escape(block[0])}\b", text)]
    # The label of a function's only block says nothing.
    return lines("".join(blocks))[len(blocks) == 1 and not block :]


def columns(text):
    rows = [[cell.partition(";")[0] for cell in row.split("|")] for row in text.splitlines()]
    return [lines("\n".join(column)) for column in zip(*rows, strict=True)]


for kind, label, text in listings:
    if kind == "mir":
        shown, real = [lines(text)], [mir(label.split())]
    elif label == "both":
        shown, real = columns(text), [assembly(STOCK), assembly(STACKVM)]
    else:
        shown, real = [lines(text)], [assembly(STACKVM)]
    if shown != real:
        truth = "\n\n".join("\n".join(listing) for listing in real)
        sys.exit(f"the listing '{kind} {label}' is out of date. It should be:\n{truth}")
