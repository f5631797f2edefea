"""Float operations that IEEE 754 rounds exactly. Every rule also works lane by lane."""

from .builder import Builder, Group, Program
from .integers import some_integer
from .types import (
    I32,
    Number,
    Value,
    float_literal,
    float_zero,
    floating,
    integer,
    quiet_nan,
)

PREDICATES = (
    *("oeq", "one", "olt", "ole", "ogt", "oge", "ord"),
    *("ueq", "une", "ult", "ule", "ugt", "uge", "uno"),
)
ROUNDINGS = ("floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven")


def _float_type(program: Program) -> Number:
    return floating(program.rng.choices((32, 64, 16, 128), (5, 5, 1, 1))[0])


def _some_float(b: Builder, lanes: int) -> Number:
    return b.known_number(True, lanes) or floating(b.rng.choice((32, 64)), lanes)


def with_fixed_nan(b: Builder, value: Value) -> Value:
    """Replaces any NaN by one known NaN, so that the value's bits are defined."""
    assert isinstance(value.type, Number)
    nan = value.type.splat(quiet_nan(value.type.bits))
    return b.select(b.compare("uno", value, value), nan, value)


def float_bits(b: Builder, value: Value) -> Value:
    """Returns a float's bits, with zero for any NaN."""
    assert isinstance(value.type, Number)
    type_ = integer(value.type.bits, value.type.lanes)
    is_nan = b.compare("uno", value, value)
    return b.select(is_nan, type_.splat(0), b.cast("bitcast", value, type_))


def _arithmetic(b: Builder, type_: Number) -> Value:
    opcode = b.rng.choice(("fadd", "fsub", "fmul", "fdiv"))
    return b.binary(opcode, b.value(type_), b.value(type_))


def _sign(b: Builder, type_: Number) -> Value:
    value = b.value(type_)
    if b.chance(0.35):
        return b.op(type_, f"fneg {value}")
    if b.chance(0.5):
        return b.intrinsic(type_, "fabs", value)
    sign = b.cast("bitcast", float_bits(b, b.value(type_)), type_)
    return b.intrinsic(type_, "copysign", value, sign)


def _library(b: Builder, type_: Number) -> Value | None:
    if type_.bits == 128:  # The host's `long double` functions take another type.
        return None
    if b.chance(0.15):
        return b.binary("frem", b.value(type_), b.value(type_))
    if type_.bits == 64 and b.chance(0.15):
        return b.intrinsic(type_, "fma", *(b.value(type_) for _ in range(3)))
    if not type_.lanes and b.chance(0.1):
        exponent = b.binary("srem", b.value(I32), I32.splat(40))
        return b.intrinsic(type_, "ldexp", b.value(type_), exponent)
    return b.intrinsic(type_, b.rng.choice(("sqrt", *ROUNDINGS)), b.value(type_))


def _extreme(b: Builder, type_: Number) -> Value | None:
    if type_.bits == 128:
        return None
    left, right = b.value(type_), b.value(type_)
    if b.chance(0.3):
        return b.select(b.compare(b.rng.choice(PREDICATES), left, right), left, right)
    if b.chance(0.7):
        name = b.rng.choice(("minimum", "maximum", "minimumnum", "maximumnum"))
        return b.intrinsic(type_, name, left, right)
    # These leave open what a signalling NaN gives, and which zero wins.
    name = b.rng.choice(("minnum", "maxnum"))
    value = b.intrinsic(type_, name, with_fixed_nan(b, left), with_fixed_nan(b, right))
    return b.binary("fadd", value, type_.splat(float_zero(type_.bits)))


def _resize(b: Builder, type_: Number) -> Value | None:
    source = _some_float(b, type_.lanes)
    if source == type_:
        source = floating(64 if type_.bits == 32 else 32, type_.lanes)
    opcode = "fpext" if source.bits < type_.bits else "fptrunc"
    return b.cast(opcode, b.value(source), type_)


def _can_convert(whole: Number, real: Number) -> bool:
    return whole.bits <= 64 or (whole.bits <= 128 and real.bits > 16)


def _from_integer(b: Builder, type_: Number) -> Value | None:
    source = some_integer(b, type_.lanes)
    if not _can_convert(source, type_):
        return None
    return b.cast(b.rng.choice(("sitofp", "uitofp")), b.value(source), type_)


def _from_bits(b: Builder, type_: Number) -> Value:
    return b.cast("bitcast", b.value(integer(type_.bits, type_.lanes)), type_)


def _to_integer(b: Builder, type_: Number) -> Value | None:
    source = b.known_number(True, type_.lanes)
    if not source or not _can_convert(type_, source):
        return None
    value, opcode = b.value(source), b.rng.choice(("fptosi", "fptoui"))
    if b.chance(0.5):
        return b.intrinsic(type_, f"{opcode}.sat", value)
    # Out of range the conversion is poison, which is not selected and must not trap.
    is_signed = opcode == "fptosi"
    limit = source.splat(float_literal(source.bits, 0, type_.bits - is_signed))
    magnitude = b.intrinsic(source, "fabs", value)
    converted = b.cast(opcode, value if is_signed else magnitude, type_)
    return b.select(b.compare("olt", magnitude, limit), converted, b.value(type_))


def _inspect(b: Builder, type_: Number) -> Value | None:
    source = b.known_number(True, type_.lanes)
    if not source:
        return None
    value = b.value(source)
    if b.chance(0.25):
        result = float_bits(b, value)
    elif b.chance(0.2):  # The two lowest bits are the two kinds of NaN.
        classes = b.rng.getrandbits(8) << 2 | b.rng.choice((0, 3))
        result = b.intrinsic(source.mask, "is.fpclass", value, I32.splat(classes))
    else:
        result = b.compare(b.rng.choice(PREDICATES), value, b.value(source))
    return b.resize(result, type_)


GROUP = Group(
    types=[(3, _float_type)],
    integer_rules=[(2, _to_integer), (2, _inspect)],
    float_rules=[
        (8, _arithmetic),
        (2, _sign),
        (3, _library),
        (2, _extreme),
        (2, _resize),
        (4, _from_integer),
        (1, _from_bits),
    ],
)
