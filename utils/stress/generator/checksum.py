"""Folds values into the checksum, with the functions of runtime.ll."""

from .builder import Builder
from .floats import float_bits
from .types import I8, I64, Aggregate, Number, Pointer, Value, integer

WIDEST = integer(320)


def observe(b: Builder, value: Value) -> None:
    """Makes the checksum depend on a value."""
    _mix(b, _words(b, value))


def observe_unused(b: Builder) -> None:
    """Observes what nothing has used, but leaves a few values dead."""
    values = [value for value in b.unused if b.chance(0.93)]
    b.unused.clear()
    b.rng.shuffle(values)
    _mix(b, [word for value in values for word in _words(b, value)])


def observe_bytes(b: Builder, pointer: str, size: int) -> None:
    b.do(f"call void @mix.bytes(ptr {pointer}, i32 {size})")


def _mix(b: Builder, words: list[Value]) -> None:
    if not b.is_leaf:
        for word in words:
            b.do(f"call void @mix({word})")
    elif words:
        state = b.op(I64, "load i64, ptr @checksum")
        for word in words:
            state = b.binary("add", b.binary("mul", state, I64.splat(1000003)), word)
        b.do(f"store {state}, ptr @checksum")


def _words(b: Builder, value: Value) -> list[Value]:
    """Turns a value into i64 words. Large values are mixed in on the spot."""
    type_ = value.type
    if isinstance(type_, Aggregate):
        fields = [b.extract(value, path, leaf) for path, leaf in type_.leaves]
        return [word for field in fields for word in _words(b, field)]
    if isinstance(type_, Pointer):
        return _words(b, b.op(I8, f"load i8, {value}"))
    if type_.is_float:
        if type_.lanes or b.is_leaf:
            return _words(b, float_bits(b, value))
        b.do(f"call void @mix.{type_}({value})")
        return []
    if type_.lanes:
        return _lane_words(b, value, type_)
    if type_.bits <= 64:
        return [b.resize(value, I64)]
    if type_.bits <= 128:
        high = b.binary(b.rng.choice(("lshr", "ashr")), value, type_.splat(64))
        return [b.resize(value, I64), b.resize(high, I64)]
    b.do(f"call void @mix.wide({b.resize(value, WIDEST)})")
    return []


def _lane_words(b: Builder, value: Value, type_: Number) -> list[Value]:
    if type_.lanes <= 2 or type_.bits > 64:
        lane = type_.with_lanes(0)
        lanes = [b.op(lane, f"extractelement {value}, i32 {i}") for i in range(type_.lanes)]
        return [word for each in lanes for word in _words(b, each)]
    whole = integer(max(8, 1 << (type_.bits - 1).bit_length()), type_.lanes)
    b.do(f"store {b.resize(value, whole)}, ptr @scratch, align 16")
    observe_bytes(b, "@scratch", whole.total_bits // 8)
    return []
