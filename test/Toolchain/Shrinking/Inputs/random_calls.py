"""usage: random_calls.py SEED SOURCE

Writes a C program of functions that call each other at random. Prints how many of them differ,
which it finds by the slow and plain method.
"""

import random
import sys
from pathlib import Path

KINDS, COPIES = 40, 8

random.seed(int(sys.argv[1]))
count = KINDS * COPIES
# Copies of a kind call copies of the same kinds, so they are equal until a few are changed.
kinds = [(random.randrange(2), random.randrange(KINDS), (k + 1) % KINDS) for k in range(KINDS)]
kinds = [(v, min(a, k), min(b, k // 5 * 5 + 4)) for k, (v, a, b) in enumerate(kinds)]
functions = [
    [value, *(kind + KINDS * random.randrange(COPIES) for kind in callees)]
    for value, *callees in kinds * COPIES
]
for function in random.sample(functions[KINDS - 1 :: KINDS] + functions[30::KINDS], 3):
    function[0] = 2

classes = [0] * count
for _ in range(count):
    keys = [(value, classes[left], classes[right]) for value, left, right in functions]
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    classes = [numbers[key] for key in keys]
assert KINDS // 2 < len(numbers) < count - KINDS
print(len(numbers))

lines = ["#include <stdio.h>", *(f"unsigned node{i}(int);" for i in range(count))]
for i, (value, left, right) in enumerate(functions):
    both = f"node{left}(N - 1) * 7 + node{right}(N - 1) * 3"
    lines.append(f"unsigned node{i}(int N) {{ return {value + 100} + (N ? {both} : 0); }}")
lines += ["int main(void) {", *(f'printf("%u\\n", node{i}(9));' for i in range(count)), "}"]
Path(sys.argv[2]).write_text("\n".join(lines) + "\n")
