"""Print a program that checks every integer operation, at the widths given, against Python."""

import operator
import random
import sys
from functools import reduce

from table import Table, print_program


class Width:
    def __init__(self, bits):
        self.bits, self.type = bits, f"i{bits}"
        self.rng = random.Random(bits)
        top, root = 2 ** (bits - 1), 2 ** (bits // 2)
        self.edges = [v % 2**bits for v in (0, 1, -1, top, top - 1, root, -root)]

    def some(self):
        magnitude = self.rng.getrandbits(self.rng.randint(1, self.bits))
        return self.rng.choice((magnitude, -magnitude)) % 2**self.bits

    def pairs(self):
        edges = [(a, b) for a in self.edges for b in self.edges]
        return edges + [(self.some(), self.some()) for _ in range(20)]

    def amounts(self):
        fixed = (0, 1, 31, 32, 63, 64, 65, 128, self.bits - 1, self.bits * 2 // 3)
        return sorted({amount for amount in fixed if amount < self.bits})

    def read(self, value, sign):
        return value - 2**self.bits if sign == "s" and value >> (self.bits - 1) else value

    def clamp(self, value, sign):
        low = -(2 ** (self.bits - 1)) if sign == "s" else 0
        return min(max(value, low), low + 2**self.bits - 1)

    def table(self, name, code, answer, operands, sign="u", result=None):
        """`answer` gives None for operands that the operation does not take."""
        rows = [(*row, answer(*(self.read(v, sign) for v in row))) for row in operands]
        widths = [self.bits] * len(operands[0]) + [result or self.bits]
        lines = code.replace("T", self.type).split("; ")
        rows = [(*row[:-1], int(row[-1])) for row in rows if row[-1] is not None]
        return Table(f"{name}.{self.type}", lines, widths, rows)

    def binary(self, name, answer, sign="u", extra="", operands=None):
        code = f"%r = call T @llvm.{name}(T %a, T %b{extra})"
        return self.table(name, code, answer, operands or self.pairs(), sign)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}


def plain(w):
    for name, answer in {**ARITHMETIC, "xor": operator.xor}.items():
        yield w.table(name, f"%r = {name} T %a, %b", answer, w.pairs())
    yield w.binary(
        "clmul",
        lambda a, b: reduce(operator.xor, (a << i for i in range(w.bits) if b >> i & 1), 0),
    )


def with_sign(w, s):
    def fitting(value):
        return value if w.clamp(value, s) == value else None

    def divisible(a, b):
        return b != 0 and fitting(quotient(a, b)) is not None

    pairs = [(a, b) for a, b in w.pairs() if divisible(w.read(a, s), w.read(b, s))]
    yield w.table(f"{s}div", f"%r = {s}div T %a, %b", quotient, pairs, s)
    yield w.table(f"{s}rem", f"%r = {s}rem T %a, %b", lambda a, b: a - b * quotient(a, b), pairs, s)
    yield w.table(f"{s}lt", f"%r = icmp {s}lt T %a, %b", operator.lt, w.pairs(), s, 1)
    code = f"%r = call i2 @llvm.{s}cmp(T %a, T %b)"
    yield w.table(f"{s}cmp", code, lambda a, b: (a > b) - (a < b), w.pairs(), s, 2)
    yield w.binary(f"{s}min", min, s)
    yield w.binary(f"{s}max", max, s)

    for name, exact in ARITHMETIC.items():
        call = f"%p = call {{T, i1}} @llvm.{s}{name}.with.overflow(T %a, T %b)"
        code = f"{call}; %v = extractvalue {{T, i1}} %p, 0; %o = extractvalue {{T, i1}} %p, 1"
        yield w.table(
            f"{s}{name}.with.overflow",
            f"{code}; %m = select i1 %o, T -1, T 0; %r = xor T %v, %m",
            lambda a, b, f=exact: f(a, b) ^ -(fitting(f(a, b)) is None),
            w.pairs(),
            s,
        )
        if name != "mul":
            yield w.binary(f"{s}{name}.sat", lambda a, b, f=exact: w.clamp(f(a, b), s), s)

    scale = w.bits // 2
    for suffix, limit in (("", fitting), (".sat", lambda value: w.clamp(value, s))):
        extra = f", i32 {scale}"
        yield w.binary(f"{s}mul.fix{suffix}", lambda a, b, f=limit: f(a * b >> scale), s, extra)
        yield w.binary(
            f"{s}div.fix{suffix}", lambda a, b, f=limit: f((a << scale) // b), s, extra, pairs
        )


def shifts(w):
    operands = [(a, n) for a in (*w.edges, w.some(), w.some()) for n in w.amounts()]
    for name, answer, s in (
        ("shl", operator.lshift, "u"),
        ("lshr", operator.rshift, "u"),
        ("ashr", operator.rshift, "s"),
    ):
        yield w.table(name, f"%r = {name} T %a, %b", answer, operands, s)
        for n in w.amounts()[1::2]:
            rows = [row for row in operands if row[1] == n]
            yield w.table(f"{name}.{n}", f"%r = {name} T %a, {n}", answer, rows, s)
    for s in "su":
        yield w.binary(f"{s}shl.sat", lambda a, n, s=s: w.clamp(a << n, s), s, "", operands)

    triples = [(w.some(), w.some(), n) for n in (*w.amounts(), *w.edges, w.bits)]
    for name, answer in (
        ("fshl", lambda a, b, n: (a << w.bits | b) << n % w.bits >> w.bits),
        ("fshr", lambda a, b, n: (a << w.bits | b) >> n % w.bits),
    ):
        yield w.table(name, f"%r = call T @llvm.{name}(T %a, T %b, T %c)", answer, triples)


def counts(w):
    answers = {
        "ctpop": int.bit_count,
        "ctlz": lambda a: w.bits - a.bit_length(),
        "cttz": lambda a: (a & -a).bit_length() - 1 if a else w.bits,
        "abs": lambda a: abs(w.read(a, "s")),
        "bitreverse": lambda a: int(f"{a:0{w.bits}b}"[::-1], 2),
    }
    if w.bits % 16 == 0:
        answers["bswap"] = lambda a: int.from_bytes(a.to_bytes(w.bits // 8), "little")
    operands = [(a,) for a in (*w.edges, *(w.some() for _ in range(12)))]
    for name, answer in answers.items():
        extra = ", i1 false" if name in ("ctlz", "cttz", "abs") else ""
        yield w.table(name, f"%r = call T @llvm.{name}(T %a{extra})", answer, operands)


def operations(w):
    for family in (plain(w), with_sign(w, "s"), with_sign(w, "u"), shifts(w), counts(w)):
        yield from family


print_program(table for bits in sys.argv[1:] for table in operations(Width(int(bits))))
