"""IEEE 754 formats, in exact arithmetic. A finite value is a Fraction, or a float zero."""

import math
from dataclasses import dataclass
from fractions import Fraction

ROUNDINGS = {
    "tonearest": round,
    "towardzero": math.trunc,
    "upward": math.ceil,
    "downward": math.floor,
    "tonearestaway": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
}


def is_special(x):
    """Whether this is a zero, an infinity or a NaN."""
    return isinstance(x, float) and (x == 0 or not math.isfinite(x))


def is_nan(x):
    return isinstance(x, float) and math.isnan(x)


def is_negative(x):
    return math.copysign(1, x) < 0 if isinstance(x, float) else x < 0


@dataclass(frozen=True)
class Format:
    name: str
    bits: int
    fraction: int

    @property
    def sign(self):
        return 1 << self.bits - 1

    @property
    def infinity(self):
        return self.sign - (1 << self.fraction)

    @property
    def nan(self):
        return self.infinity | 1 << self.fraction - 1

    @property
    def bias(self):
        return self.infinity >> self.fraction + 1

    def decode(self, bits):
        magnitude, sign = bits & ~self.sign, -1 if bits & self.sign else 1
        if magnitude >= self.infinity:
            return sign * math.inf if magnitude == self.infinity else math.nan
        field = max(magnitude >> self.fraction, 1)
        significand = magnitude - (field - 1 << self.fraction)
        scale = Fraction(2) ** (field - self.bias - self.fraction)
        return sign * significand * scale if significand else sign * 0.0

    def encode(self, x, rounding=round):
        if is_nan(x):
            return self.nan
        sign = self.sign * is_negative(x)
        if x == 0 or is_special(x):
            return sign | self.infinity * (x != 0)
        x = Fraction(x)
        exponent = x.numerator.bit_length() - x.denominator.bit_length()
        exponent = max(exponent - (abs(x) < Fraction(2) ** exponent), 1 - self.bias)
        significand = abs(rounding(x / Fraction(2) ** (exponent - self.fraction)))
        magnitude = (exponent + self.bias - 1 << self.fraction) + significand
        overflows = rounding(Fraction(-3 if sign else 3, 4)) != 0
        return sign | min(magnitude, self.infinity - (not overflows))


FORMATS = {
    f.name: f
    for f in (
        Format("half", 16, 10),
        Format("bfloat", 16, 7),
        Format("float", 32, 23),
        Format("double", 64, 52),
        Format("fp128", 128, 112),
    )
}
