"""IR types, values and constants."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

FLOAT_NAMES = {16: "half", 32: "float", 64: "double", 128: "fp128"}
FRACTION_BITS = {16: 10, 32: 23, 64: 52, 128: 112}


@dataclass(frozen=True)
class Number:
    """An integer or a float; with lanes, a vector of them."""

    is_float: bool
    bits: int
    lanes: int

    @cached_property
    def text(self) -> str:
        lane = FLOAT_NAMES[self.bits] if self.is_float else f"i{self.bits}"
        return f"<{self.lanes} x {lane}>" if self.lanes else lane

    def __str__(self) -> str:
        return self.text

    @property
    def total_bits(self) -> int:
        return self.bits * max(self.lanes, 1)

    @property
    def mask(self) -> Number:
        """The type of a comparison of two such values."""
        return integer(1, self.lanes)

    def with_lanes(self, lanes: int) -> Number:
        return (floating if self.is_float else integer)(self.bits, lanes)

    def splat(self, lane: int | str) -> Value:
        text = f"splat ({self.with_lanes(0)} {lane})" if self.lanes else str(lane)
        return Value(self, text)


@dataclass(frozen=True)
class Aggregate:
    """A struct, or an array if all its fields are alike."""

    fields: tuple[Type, ...]
    is_array: bool = False

    @cached_property
    def text(self) -> str:
        if self.is_array:
            return f"[{len(self.fields)} x {self.fields[0]}]"
        return "{" + ", ".join(field.text for field in self.fields) + "}"

    def __str__(self) -> str:
        return self.text

    @cached_property
    def leaves(self) -> list[tuple[tuple[int, ...], Type]]:
        """The index path and the type of each field that is no aggregate."""
        found: list[tuple[tuple[int, ...], Type]] = []
        for index, field in enumerate(self.fields):
            if isinstance(field, Aggregate):
                found += [((index, *path), leaf) for path, leaf in field.leaves]
            else:
                found.append(((index,), field))
        return found


class Pointer:
    """As a value of the program, a pointer to SPAN bytes of its global buffer."""

    text = "ptr"

    def __str__(self) -> str:
        return self.text


Type = Number | Aggregate | Pointer


class Value(NamedTuple):
    """Prints as an operand with its type; `name` is the operand alone."""

    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type.text} {self.name}"


@cache
def integer(bits: int, lanes: int = 0) -> Number:
    return Number(False, bits, lanes)


@cache
def floating(bits: int, lanes: int = 0) -> Number:
    return Number(True, bits, lanes)


I1, I8, I32, I64 = integer(1), integer(8), integer(32), integer(64)
PTR = Pointer()

SPAN = 64
"""The bytes that may be read and written behind any buffer pointer."""

GLOBAL_BUFFER_SIZE = SPAN + 16


def signed(value: int, bits: int) -> int:
    """Wraps a value into the signed range of a width."""
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


def random_integer(rng: Random, bits: int) -> int:
    """Favours the values at which carries, signs and encodings change."""
    kind = rng.random()
    if kind < 0.45:
        value = rng.getrandbits(bits)
    elif kind < 0.65:
        value = rng.randint(-3, 9)
    elif kind < 0.8:
        value = (1 << (bits - 1)) + rng.randint(-1, 1)
    else:
        value = rng.choice((1, -1)) * (1 << rng.randrange(bits)) - rng.getrandbits(1)
    return signed(value, bits)


def float_literal(bits: int, sign: int, exponent: int | None, fraction: int = 0) -> str:
    """Spells a float from its unbiased exponent; None is that of infinity and NaN.

    An exponent below the normal range gives zero or a subnormal.
    """
    width = FRACTION_BITS[bits]
    top = (1 << (bits - 1 - width)) - 1
    biased = top if exponent is None else min(max(exponent + top // 2, 0), top - 1)
    pattern = sign << (bits - 1) | biased << width | fraction
    if bits == 16:
        return f"0xH{pattern:04X}"
    if bits == 128:
        return f"0xL{pattern % (1 << 64):016X}{pattern >> 64:016X}"
    if bits == 32:
        (number,) = struct.unpack(">f", pattern.to_bytes(4))
        return "0x" + struct.pack(">d", number).hex()
    return f"0x{pattern:016X}"


def quiet_nan(bits: int) -> str:
    return float_literal(bits, 0, None, 1 << (FRACTION_BITS[bits] - 1))


def float_zero(bits: int, sign: int = 0) -> str:
    return float_literal(bits, sign, -(1 << 20))


def random_float(rng: Random, bits: int) -> str:
    width, sign, kind = FRACTION_BITS[bits], rng.getrandbits(1), rng.random()
    if kind < 0.35:
        return float_literal(bits, sign, rng.randint(-4, 12), rng.getrandbits(width))
    if kind < 0.65:  # Whole numbers and ties.
        fraction = rng.getrandbits(3) << (width - 3)
        return float_literal(bits, sign, rng.randint(-1, 4), fraction)
    if kind < 0.8:  # The ends of the integer ranges.
        exponent = rng.choice((7, 8, 15, 16, 31, 32, 63, 64, 127)) - rng.getrandbits(1)
        return float_literal(bits, sign, exponent, rng.choice((0, (1 << width) - 1)))
    if kind < 0.86:
        exponent = rng.choice((-1, 1)) << 20
        return float_literal(bits, sign, exponent, rng.getrandbits(width))
    if kind < 0.94:
        return float_zero(bits, sign)
    return rng.choice((float_literal(bits, sign, None), quiet_nan(bits)))


def random_constant(rng: Random, type_: Type, buffer: str) -> Value:
    """Makes a constant of any type. Pointers point into the global `buffer`."""
    if isinstance(type_, Pointer):
        offset = rng.randint(0, GLOBAL_BUFFER_SIZE - SPAN)
        return Value(PTR, f"getelementptr inbounds (i8, ptr {buffer}, i32 {offset})")
    if isinstance(type_, Aggregate):
        body = ", ".join(str(random_constant(rng, f, buffer)) for f in type_.fields)
        return Value(type_, f"[{body}]" if type_.is_array else f"{{{body}}}")
    if not type_.lanes or rng.random() < 0.25:
        return type_.splat(_random_lane(rng, type_))
    lane = type_.with_lanes(0)
    body = ", ".join(f"{lane} {_random_lane(rng, lane)}" for _ in range(type_.lanes))
    return Value(type_, f"<{body}>")


def _random_lane(rng: Random, type_: Number) -> int | str:
    return random_float(rng, type_.bits) if type_.is_float else random_integer(rng, type_.bits)
