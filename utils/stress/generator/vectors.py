"""The `vectors` group: vector types, and the operations that cross lanes.

Once a program has vector types, the integer, float and memory rules apply to them too.
"""

from .builder import Builder, Group, NumberRule, Program, Weighted
from .floats import float_bits
from .integers import comparison, some_integer
from .memory import address
from .types import I32, Number, Value, floating, integer

REDUCTIONS = ("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")


def _machine_type(program: Program) -> Number:
    bits = program.rng.choice((8, 16, 32, 32, 64))
    is_float = bits >= 32 and program.chance(0.45)
    return (floating if is_float else integer)(bits, 128 // bits)


def _odd_type(program: Program) -> Number:
    rng = program.rng
    if program.chance(0.25):
        lane = floating(rng.choice((16, 32, 32, 64)))
    else:
        lane = integer(rng.choice((1, 1, 8, 16, 32, 64, 128, rng.randint(2, 70))))
    lanes = rng.choice((1, 2, 2, 3, 4, 4, 8, rng.randint(5, 17), rng.randint(1, 33)))
    return lane.with_lanes(min(lanes, 384 // lane.bits))


def _some_vector(b: Builder, lane: Number) -> Number:
    """Picks a vector of such lanes, one of the program's if there is one."""
    known = [
        type_
        for type_ in b.program.types
        if isinstance(type_, Number) and type_.lanes and type_.with_lanes(0) == lane
    ]
    return b.rng.choice(known or [lane.with_lanes(b.rng.randint(1, 4))])


def _any_vector(b: Builder) -> Number | None:
    known = [t for t in b.program.types if isinstance(t, Number) and t.lanes]
    return b.rng.choice(known) if known else None


def _lane_index(b: Builder, type_: Number) -> Value:
    if b.chance(0.75):
        return I32.splat(b.rng.randrange(type_.lanes))
    index = b.resize(b.value(some_integer(b)), I32)
    return b.binary("urem", index, I32.splat(type_.lanes))


def _shuffle_by(b: Builder, left: Value, right: Value, picks: list[int]) -> Value:
    assert isinstance(left.type, Number)
    mask = f"<{len(picks)} x i32> <{', '.join(f'i32 {pick}' for pick in picks)}>"
    type_ = left.type.with_lanes(len(picks))
    return b.op(type_, f"shufflevector {left}, {right}, {mask}")


def _extract(b: Builder, type_: Number) -> Value | None:
    source = _any_vector(b)
    if type_.lanes or not source or source.is_float != type_.is_float:
        return None
    if type_.is_float:
        source = _some_vector(b, type_)
    text = f"extractelement {b.value(source)}, {_lane_index(b, source)}"
    return b.resize(b.op(source.with_lanes(0), text), type_)


def _insert(b: Builder, type_: Number) -> Value | None:
    if not type_.lanes:
        return None
    lane = type_.with_lanes(0)
    if b.chance(0.5):
        operands = f"{b.value(type_)}, {b.value(lane)}, {_lane_index(b, type_)}"
        return b.op(type_, f"insertelement {operands}")
    value = poison = Value(type_, "poison")
    is_splat = type_.lanes > 8 or b.chance(0.5)
    for index in range(1 if is_splat else type_.lanes):
        value = b.op(type_, f"insertelement {value}, {b.value(lane)}, i32 {index}")
    return _shuffle_by(b, value, poison, [0] * type_.lanes) if is_splat else value


def _shuffle(b: Builder, type_: Number) -> Value | None:
    if not type_.lanes:
        return None
    source = type_ if b.chance(0.6) else _some_vector(b, type_.with_lanes(0))
    count = 2 * source.lanes
    if b.chance(0.5):
        picks = b.rng.choices(range(count), k=type_.lanes)
    else:
        start, step = b.rng.randrange(count), b.rng.choice((-1, 0, 1, 1, 2))
        picks = [(start + step * index) % count for index in range(type_.lanes)]
    return _shuffle_by(b, b.value(source), b.value(source), picks)


def _blend(b: Builder, type_: Number) -> Value | None:
    if not type_.lanes:
        return None
    mask = b.value(type_.mask) if b.chance(0.4) else comparison(b, type_.lanes)
    return b.select(mask, b.value(type_), b.value(type_))


def _widen_half(b: Builder, type_: Number) -> Value | None:
    """Makes the shapes behind extending multiplies, pairwise sums and dot products."""
    if not type_.lanes or type_.bits not in (16, 32, 64):
        return None
    source = integer(type_.bits // 2, 2 * type_.lanes)
    half, parity = b.rng.choice((0, type_.lanes)), b.chance(0.4)
    inputs = b.value(source), b.value(source)

    def part(start: int, step: int) -> Value:
        picks = [start + step * index for index in range(type_.lanes)]
        left, right = (b.resize(_shuffle_by(b, v, v, picks), type_) for v in inputs)
        return b.binary(b.rng.choice(("mul", "mul", "add")), left, right)

    return b.binary("add", part(0, 2), part(1, 2)) if parity else part(half, 1)


def _saturate(b: Builder, type_: Number) -> Value | None:
    """Clamps wider lanes to this range and narrows them."""
    if not type_.lanes or type_.bits not in (8, 16):
        return None
    source, top = integer(2 * type_.bits, type_.lanes), 1 << type_.bits
    low, high = b.rng.choice(((0, top - 1), (-top // 2, top // 2 - 1)))
    minimum = b.rng.choice(("smin", "umin"))
    value = b.intrinsic(source, minimum, b.value(source), source.splat(high))
    if b.chance(0.7):
        value = b.intrinsic(source, "smax", value, source.splat(low))
    return b.resize(value, type_)


def _average(b: Builder, type_: Number) -> Value | None:
    """Halves a sum in wider lanes, rounding either way."""
    if not type_.lanes or type_.bits > 32:
        return None
    wide = integer(2 * type_.bits, type_.lanes)
    extension = b.rng.choice(("sext", "zext"))
    total = b.binary("add", *(b.cast(extension, b.value(type_), wide) for _ in range(2)))
    if b.chance(0.5):
        total = b.binary("add", total, wide.splat(1))
    return b.cast("trunc", b.binary(b.rng.choice(("lshr", "ashr")), total, wide.splat(1)), type_)


def _choose_bits(b: Builder, type_: Number) -> Value | None:
    if not type_.lanes:
        return None
    left, right, mask = (b.value(type_) for _ in range(3))
    if b.chance(0.5):
        return b.binary("xor", b.binary("and", b.binary("xor", left, right), mask), right)
    others = b.binary("and", right, b.binary("xor", mask, type_.splat(-1)))
    return b.binary("or", b.binary("and", left, mask), others)


def _shift_by_lane(b: Builder, type_: Number) -> Value | None:
    if not type_.lanes:
        return None
    amounts = b.binary("urem", b.value(type_), type_.splat(max(type_.bits - 1, 1)))
    amount = _shuffle_by(b, amounts, amounts, [b.rng.randrange(2 * type_.lanes)] * type_.lanes)
    return b.binary(b.rng.choice(("shl", "lshr", "ashr")), b.value(type_), amount)


def _reduce(b: Builder, type_: Number) -> Value | None:
    source = _any_vector(b)
    if type_.lanes or not source:
        return None
    if type_.is_float:  # Without `reassoc` the lanes are taken in order.
        name, vector = b.rng.choice(("fadd", "fmul")), b.value(_some_vector(b, type_))
        return b.intrinsic(type_, f"vector.reduce.{name}", b.value(type_), vector)
    if source.is_float or b.chance(0.4):
        source, vector = source.mask, comparison(b, source.lanes)
    else:
        vector = b.value(source)
    name = f"vector.reduce.{b.rng.choice(REDUCTIONS)}"
    return b.resize(b.intrinsic(source.with_lanes(0), name, vector), type_)


def _bitcast(b: Builder, type_: Number) -> Value | None:
    total = type_.total_bits
    if type_.lanes:
        widths = [bits for bits in (8, 16, 32, 64) if total % bits == 0] + [total]
        bits = b.rng.choice(widths)
        # The reference gets it wrong when an integer of an odd width becomes a mask.
        if bits > 300 or bits == type_.bits or (type_.bits == 1 and bits % 8):
            return None
        source = b.value(integer(bits, total // bits if bits < total else 0))
        # So does LLVM's folder, when a constant's lanes straddle the new ones.
        if not source.name.startswith("%") and bits % type_.bits and type_.bits % bits:
            return None
        return b.cast("bitcast", source, type_)
    vector = _any_vector(b)
    if type_.is_float or not vector:
        return None
    if b.chance(0.6):
        value, total = comparison(b, vector.lanes), vector.lanes
    else:
        value, total = b.value(vector), vector.total_bits
        value = float_bits(b, value) if vector.is_float else value
    return b.resize(b.cast("bitcast", value, integer(total)), type_)


def _masked_access(b: Builder) -> None:
    type_ = _any_vector(b)
    if not type_ or type_.is_float or type_.bits not in (8, 16, 32, 64):
        return
    if type_.lanes > 8:
        return
    pointer = f"ptr align 1 {address(b, type_.total_bits // 8)}"
    mask, value = comparison(b, type_.lanes), b.value(type_)
    if b.chance(0.5):
        b.offer(b.intrinsic(type_, "masked.load", pointer, mask, value))
    else:
        b.do(f"call void @llvm.masked.store({value}, {pointer}, {mask})")


_ANY_LANE: Weighted[NumberRule] = [
    (4, _extract),
    (4, _insert),
    (5, _shuffle),
    (3, _blend),
    (2, _reduce),
    (3, _bitcast),
]

_IDIOMS: Weighted[NumberRule] = [(1, _average), (1, _choose_bits), (1, _shift_by_lane)]

GROUP = Group(
    types=[(4, _machine_type), (3, _odd_type)],
    integer_rules=[*_ANY_LANE, (1.5, _widen_half), (1.5, _saturate), *_IDIOMS],
    float_rules=_ANY_LANE,
    statements=[(0.3, _masked_access)],
)
