"""Print a program that checks the operations on one float type against exact arithmetic.

Usage: floats.py TYPE arithmetic|conversions
"""

import itertools
import math
import operator
import random
import sys
from fractions import Fraction

from ieee import FORMATS, ROUNDINGS, Format, is_nan, is_negative, is_special
from table import Table, print_program

F = FORMATS[sys.argv[1]]
rng = random.Random(F.bits)
SPECIAL = [0, F.sign, F.infinity, F.sign | F.infinity, F.nan]
ORDINARY = [1, 1 << F.fraction, F.infinity - 1, *map(F.encode, (1, -1, 0.5, -2.5, 3.5, 0.49999))]
ORDINARY += [F.encode(Fraction(rng.getrandbits(120) - 2**119, 2**113)) for _ in range(4)]
VALUES = SPECIAL + ORDINARY


def width_of(type_):
    return type_.bits if isinstance(type_, Format) else type_


def table(name, code, answer, operands, result=F, types=None):
    """`code` computes %z from %x, %y and %w. A type is a Format or a width. All NaNs are equal."""
    types = types or [F] * len(operands[0])
    lines = [
        f"%{to} = bitcast i{width_of(t)} %{source} to {getattr(t, 'name', f'i{t}')}"
        for to, source, t in zip("xyw", "abc", types, strict=False)
    ]
    lines += code.replace("T", F.name).split("; ")
    if isinstance(result, Format):
        bits = f"i{result.bits}"
        lines += [
            f"%bits = bitcast {result.name} %z to {bits}",
            f"%size = and {bits} %bits, {result.sign - 1}",
            f"%nan = icmp ugt {bits} %size, {result.infinity}",
            f"%r = select i1 %nan, {bits} {result.nan}, {bits} %bits",
        ]
    else:
        lines.append(f"%r = bitcast i{result} %z to i{result}")
    rows = []
    for row in operands:
        pairs = zip(types, row, strict=True)
        value = answer(*(t.decode(v) if isinstance(t, Format) else v for t, v in pairs))
        if value is not None:
            rows.append((*row, result.encode(value) if isinstance(result, Format) else int(value)))
    return Table(f"{name}.{F.name}", lines, [*map(width_of, types), width_of(result)], rows)


def call(name, answer, operands):
    arguments = ", ".join(f"T %{x}" for x in "xyw"[: len(operands[0])])
    return table(name, f"%z = call T @llvm.{name}({arguments})", answer, operands)


def member(name, index, answer, operands, second="T", result=F):
    pair = f"{{T, {second}}}"
    code = f"%p = call {pair} @llvm.{name}(T %x); %z = extractvalue {pair} %p, {index}"
    return table(f"{name}.{index}", code, answer, operands, result)


def signed_like(magnitude, x):
    return -abs(magnitude or 0.0) if is_negative(x) else abs(magnitude or 0.0)


def integral(rounding):
    return lambda x: x if is_special(x) else signed_like(rounding(x), x)


def extreme(choose, skips_nan):
    def answer(x, y):
        numbers = [v for v in (x, y) if not is_nan(v)]
        if len(numbers) < (1 if skips_nan else 2):
            return math.nan
        return choose(numbers, key=lambda v: (v, not is_negative(v)))

    return answer


def exponent_of(x):
    guess = x.numerator.bit_length() - x.denominator.bit_length()
    return guess + (abs(x) >= Fraction(2) ** guess)


def class_of(x):
    if is_nan(x):
        return 1
    rank = 0 if x == 0 else 3 if is_special(x) else 1 + (abs(x) >= Fraction(2) ** (1 - F.bias))
    return 5 - rank if is_negative(x) else 6 + rank


def exact_arithmetic():
    singles, finite = [(v,) for v in VALUES], [(v,) for v in ORDINARY]
    pairs = list(itertools.product(ORDINARY, repeat=2))
    for name, answer in (
        ("fadd", operator.add),
        ("fsub", operator.sub),
        ("fmul", operator.mul),
        ("fdiv", operator.truediv),
        ("frem", lambda x, y: signed_like(abs(x) % abs(y), x)),
    ):
        yield table(name, f"%z = {name} T %x, %y", answer, pairs)
    strict = 'T %x, T %y, metadata !"round.dynamic", metadata !"fpexcept.strict"'
    code = f"%z = call T @llvm.experimental.constrained.fdiv({strict})"
    yield table("constrained.fdiv", code, operator.truediv, pairs)

    # The first product is a tie, which the smallest addend breaks.
    tie = F.encode(1.5), F.encode(1) + 3
    triples = [(*tie, c) for c in (1, F.sign | 1)] + [rng.choices(ORDINARY, k=3) for _ in range(40)]
    yield call("fma", lambda x, y, w: x * y + w, triples)
    yield call("sqrt", lambda x: math.isqrt(int(x)), [(F.encode(n * n),) for n in (1, 3, 12)])
    yield table("fneg", "%z = fneg T %x", operator.neg, singles)
    yield call("fabs", abs, singles)
    yield call("canonicalize", lambda x: x, singles)
    for name, mode in (
        *(("trunc", "towardzero"), ("ceil", "upward"), ("floor", "downward")),
        *((name, "tonearest") for name in ("rint", "nearbyint", "roundeven")),
        ("round", "tonearestaway"),
    ):
        yield call(name, integral(ROUNDINGS[mode]), singles)
    for name, mode, bits in (("lrint", "tonearest", 32), ("llround", "tonearestaway", 64)):
        small = [row for row in finite if abs(F.decode(*row)) < 1000]
        yield table(name, f"%z = call i{bits} @llvm.{name}(T %x)", ROUNDINGS[mode], small, bits)

    yield member("modf", 1, integral(math.trunc), singles)
    yield member("modf", 0, lambda x: signed_like(x - math.trunc(x), x), finite)
    yield member("frexp", 0, lambda x: x / Fraction(2) ** exponent_of(x), finite, "i32")
    yield member("frexp", 1, exponent_of, finite, "i64", 64)
    scaled = [(v, n) for v in ORDINARY for n in (0, 3, -9, -F.bias)]
    code = "%z = call T @llvm.ldexp(T %x, i64 %y)"
    yield table("ldexp", code, lambda x, n: x * Fraction(2) ** n, scaled, types=[F, 64])
    for bits in (16, 32, 64):
        powers = [(F.encode(x), n) for x in (2, -0.5) for n in (0, 3, -4)]
        code = f"%z = call T @llvm.powi(T %x, i{bits} %y)"
        yield table("powi", code, operator.pow, powers, types=[F, bits])


def comparisons():
    pairs = list(itertools.product(VALUES[:10], repeat=2))
    for name, test in {"eq": operator.eq, "lt": operator.lt, "ne": operator.ne}.items():
        for kind in "ou":
            yield table(
                kind + name,
                f"%z = fcmp {kind}{name} T %x, %y",
                lambda x, y, f=test, k=kind: k == "u" if is_nan(x) or is_nan(y) else f(x, y),
                pairs,
                1,
            )
    yield call("copysign", signed_like, pairs)
    for name, choose in (("min", min), ("max", max)):
        yield call(f"{name}imum", extreme(choose, False), pairs)
        yield call(f"{name}imumnum", extreme(choose, True), pairs)
        yield call(f"{name}num", extreme(choose, True), [p for p in pairs if sum(p) != F.sign])
    for mask in (*(1 << n for n in range(10)), 0x1F8, 0x0F0, 0x207, 0x1C0):
        code = f"%z = call i1 @llvm.is.fpclass(T %x, i32 {mask})"
        rows = [(v,) for v in (*VALUES, F.sign | 1)]
        yield table(f"is.fpclass.{mask}", code, lambda x, m=mask: m >> class_of(x) & 1, rows, 1)


def library():
    """These are not exact, so only the leading bits are compared."""
    coarse = F if F.bits == 16 else FORMATS["half"]
    cast = f"%z = {'bitcast' if coarse == F else 'fptrunc'} T %v to {coarse.name}"
    singles = [(F.encode(x),) for x in (0.375, 0.8125)]
    names = "sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10"
    answers = {name: getattr(math, name) for name in names.split()} | {"exp10": lambda x: 10**x}
    for name, answer in answers.items():
        yield table(name, f"%v = call T @llvm.{name}(T %x); {cast}", answer, singles, coarse)
    for name in ("pow", "atan2"):
        code = f"%v = call T @llvm.{name}(T %x, T %y); {cast}"
        yield table(name, code, getattr(math, name), [singles[0] + singles[1]], coarse)

    turns = [(F.encode(n / 8),) for n in range(-19, 20)]
    for index, wave in enumerate((math.sin, math.cos)):

        def of_half_turns(x, wave=wave):
            zero = signed_like(0, x) if wave is math.sin else 0.0
            return round(wave(math.pi * x), 9) or zero

        for name, answer in (("sincos", wave), ("sincospi", of_half_turns)):
            code = f"%p = call {{T, T}} @llvm.{name}(T %x); %v = extractvalue {{T, T}} %p, {index}"
            yield table(f"{name}.{index}", f"{code}; {cast}", answer, turns, coarse)


def near_ties(to, scale, nudge):
    """Values at and beside the midpoints of `to`, where rounding twice shows."""
    for odd, offset, sign in itertools.product((1, 3), (-nudge, 0, nudge), (1, -1)):
        yield sign * ((1 + Fraction(odd, 2 ** (to.fraction + 1))) * scale + offset)


def resizing():
    for to in FORMATS.values():
        rows = [(v,) for v in VALUES]
        if to.bits > F.bits:
            yield table(f"fpext.{to.name}", f"%z = fpext T %x to {to.name}", lambda x: x, rows, to)
        if to.bits >= F.bits:
            continue
        rows += [(F.encode(x),) for x in near_ties(to, 1, Fraction(1, 2**F.fraction))]
        yield table(f"fptrunc.{to.name}", f"%z = fptrunc T %x to {to.name}", lambda x: x, rows, to)
        for mode, rounding in ROUNDINGS.items():
            code = f'%z = call {to.name} @llvm.fptrunc.round(T %x, metadata !"round.{mode}")'
            yield table(
                f"{mode}.{to.name}",
                code,
                lambda x, f=rounding, to=to: to.decode(to.encode(x, f)),
                rows,
                to,
            )


def integer_conversions(bits, s):
    low = -(2 ** (bits - 1)) if s == "s" else 0
    high = low + 2**bits - 1
    wholes = [0, 1, -1, low, high, *(rng.getrandbits(rng.randint(1, bits)) for _ in range(8))]
    wholes += map(int, near_ties(F, Fraction(2) ** (bits - 2), 1))
    wholes = [n for n in wholes if low <= n <= high]
    code = f"%z = {s}itofp i{bits} %x to T"
    yield table(f"{s}itofp.i{bits}", code, lambda n: n, [(n,) for n in wholes], types=[bits])

    rows = [(v,) for v in (*VALUES, *map(F.encode, (*wholes, low - 1, high + 1)))]

    def saturated(x):
        return 0 if is_nan(x) else math.trunc(min(max(x, low), high))

    def exact(x):
        return math.trunc(x) if low - 1 < x < high + 1 else None

    yield table(f"fpto{s}i.i{bits}", f"%z = fpto{s}i T %x to i{bits}", exact, rows, bits)
    code = f"%z = call i{bits} @llvm.fpto{s}i.sat(T %x)"
    yield table(f"fpto{s}i.sat.i{bits}", code, saturated, rows, bits)


if sys.argv[2] == "arithmetic":
    families = [exact_arithmetic(), comparisons(), library()]
else:
    widths = (1, 8, 32, 45, 64, 100, 128, 200)
    families = [resizing(), *(integer_conversions(bits, s) for bits in widths for s in "su")]
print_program(itertools.chain(*families))
