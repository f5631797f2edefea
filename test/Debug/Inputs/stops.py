"""Acts as a debugger that stops at each call of `stop`, and checks the variables.

Runs the disassembly of a function of i32 values. A call stop(a, b, c) says that
the variables A, B and C have those values, so any location must give them.
Prints how often each variable had one. Usage: stops.py OBJECT ARGUMENT...
"""

import operator
import re
import subprocess
import sys
from collections import Counter, defaultdict

MASK = 0xFFFFFFFF
BINARY = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "xor", "eq", "ne")},
    **{f"{name}_u": getattr(operator, name) for name in ("lt", "gt", "le", "ge")},
    "and": operator.and_,
    "or": operator.or_,
    "shl": operator.lshift,
    "shr_u": operator.rshift,
}


def output(*command):
    return subprocess.check_output([*command, sys.argv[1]], text=True)


def read_locations():
    """Return each variable's ranges of addresses, with an expression for each."""
    locations = defaultdict(list)
    for entry in output("llvm-dwarfdump", "--debug-info").split("DW_TAG_"):
        if name := re.search(r'DW_AT_name\s+\("([ABC])"\)', entry):
            ranges = re.findall(r"\[(0x\w+), (0x\w+)\): (.*?)\)?$", entry, re.M)
            whole = re.findall(r"DW_AT_location\s+\((DW_OP.*)\)", entry)
            whole += [f"DW_OP_constu {n}" for n in re.findall(r"const_value\s+\((\d+)", entry)]
            for low, high, text in ranges + [("0", "0xffff", text) for text in whole]:
                locations[name[1]].append((range(int(low, 0), int(high, 0)), text))
    return locations


def evaluate(expression):
    """Return the value that a location's expression gives."""
    values = []
    for name, *words in (part.split() for part in expression.replace("DW_OP_", "").split(", ")):
        numbers = [int(word, 0) for word in words]
        if name == "WASM_location":
            values.append({0: local, 2: stack}[numbers[0]][numbers[1]])
        elif name.startswith(("lit", "const")):
            values.append(numbers[0] if numbers else int(name[3:]))
        elif name == "plus_uconst":
            values[-1] += numbers[0]
        elif name != "stack_value":
            name = {"plus": "add", "minus": "sub"}.get(name, name)
            values[-2:] = [BINARY[name](*values[-2:])]
    return values[-1] & MASK


def match_constructs():
    """Return where each instruction that may jump goes, by the depth that it names."""
    around, enclosing, ends, elses = [], [], {}, {}
    for index, (_, name, _) in enumerate(code):
        if name in ("block", "loop", "if"):
            around.append(index)
        enclosing.append(around[::-1])
        if name == "else":
            elses[around[-1]] = index
        elif name.startswith("end") and around:
            ends[around.pop()] = index
    targets = [[i if code[i][1] == "loop" else ends[i] for i in opened] for opened in enclosing]
    return targets, elses


listing = output("llvm-objdump", "--disassemble", "--no-show-raw-insn")
code = re.findall(r"^ +(\w+):\s+([\w.]+)[ \t]*(-?\d*)", listing, re.M)
local = defaultdict(int, enumerate(map(int, sys.argv[2:])))
stack, found, at = [], Counter(), 0
locations = read_locations()
targets, elses = match_constructs()
while at < len(code) and code[at][1] != "return":
    address, name, immediate = code[at]
    number = int(immediate or 0)
    if name == "call":
        for variable, value in zip("ABC", stack[-3:], strict=True):
            for addresses, expression in locations[variable]:
                if int(address, 16) in addresses:
                    assert evaluate(expression) == value, (variable, address, expression)
                    found[variable] += 1
        found["stops"] += 1
        del stack[-3:]
    elif name == "local.get":
        stack.append(local[number])
    elif name in ("local.set", "local.tee"):
        local[number] = stack.pop() if name == "local.set" else stack[-1]
    elif name == "i32.const":
        stack.append(number & MASK)
    elif name == "i32.eqz":
        stack[-1] = int(not stack[-1])
    elif name.endswith("select"):
        stack[-3:] = [stack[-3] if stack[-1] else stack[-2]]
    elif name.startswith("i32."):
        stack[-2:] = [BINARY[name[4:]](*stack[-2:]) & MASK]
    elif name in ("br", "else") or (name == "br_if" and stack.pop()):
        at = targets[at][number]
    elif name == "if" and not stack.pop():
        at = elses.get(at, targets[at][0])
    else:
        assert name.startswith(("block", "loop", "if", "br_if", "end")), name
    at += 1
print(*(f"{key}={count}" for key, count in sorted(found.items())))
