"""Integer operations of any width. Every rule also works lane by lane."""

from .builder import Builder, Group, Program
from .types import I32, I64, Aggregate, Number, Value, integer, random_integer

PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
ARITHMETIC = ("add", "sub", "mul", "and", "or", "xor", "add", "sub", "xor")
TOTAL_INTRINSICS = (
    *("smin", "smax", "umin", "umax"),
    *("sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"),
)


def _machine_type(program: Program) -> Number:
    return program.rng.choice((I32, I32, I64))


def _narrow_type(program: Program) -> Number:
    return integer(program.rng.choice((1, 8, 8, 16, 16)))


def _odd_type(program: Program) -> Number:
    return integer(program.rng.randint(2, 63))


def _wide_type(program: Program) -> Number:
    rng = program.rng
    widths = (128, rng.randint(65, 127), rng.randint(129, 300), rng.choice((192, 256)))
    return integer(rng.choices(widths, (4, 3, 2, 0.5))[0])


def some_integer(b: Builder, lanes: int = 0) -> Number:
    """Picks an integer type, most often one that is in use."""
    known = b.known_number(False, lanes)
    if known and b.chance(0.85):
        return known
    return integer(b.rng.choice((8, 16, 32, 64) if lanes else (1, 5, 8, 16, 32)), lanes)


def _is_costly(b: Builder, type_: Number) -> bool:
    """Turns down most operations that expand to hundreds of instructions."""
    return type_.bits > 64 and not b.chance(0.3 if type_.total_bits <= 128 else 0.04)


def _arithmetic(b: Builder, type_: Number) -> Value:
    return b.binary(b.rng.choice(ARITHMETIC), b.value(type_), b.value(type_))


def _flagged(b: Builder, type_: Number) -> Value | None:
    """Uses the flags that let a backend cut corners, where they are true."""
    if type_.bits < 4:
        return None
    half = integer((type_.bits - 1) // 2, type_.lanes)
    narrow = b.resize(b.value(type_), half), b.resize(b.value(type_), half)
    if b.chance(0.4):
        left, right = (b.cast("sext", value, type_) for value in narrow)
        return b.binary(b.rng.choice(("add nsw", "sub nsw", "mul nsw")), left, right)
    left, right = (b.cast("zext", value, type_) for value in narrow)
    if b.chance(0.4):
        high = b.binary("shl nuw nsw", left, type_.splat(half.bits))
        return b.binary("or disjoint", high, right)
    return b.binary(b.rng.choice(("add nuw nsw", "sub nsw", "mul nuw")), left, right)


def _shift_amount(b: Builder, type_: Number) -> Value:
    if b.chance(0.45):
        return type_.splat(b.rng.randrange(type_.bits))
    mask = (1 << (type_.bits - 1).bit_length()) - 1
    amount = b.binary("and", b.value(type_), type_.splat(mask))
    if mask < type_.bits:
        return amount
    return b.intrinsic(type_, "umin", amount, type_.splat(type_.bits - 1))


def _shift(b: Builder, type_: Number) -> Value:
    opcode = b.rng.choice(("shl", "lshr", "ashr"))
    if type_.bits > 2 and b.chance(0.1):  # Poison that is not selected is harmless.
        amount = b.value(type_)
        fits = b.compare("ult", amount, type_.splat(type_.bits))
        return b.select(fits, b.binary(opcode, b.value(type_), amount), b.value(type_))
    return b.binary(opcode, b.value(type_), _shift_amount(b, type_))


def _saturating_shift(b: Builder, type_: Number) -> Value | None:
    if _is_costly(b, type_):
        return None
    name = b.rng.choice(("ushl.sat", "sshl.sat"))
    return b.intrinsic(type_, name, b.value(type_), _shift_amount(b, type_))


def _funnel_shift(b: Builder, type_: Number) -> Value | None:
    if _is_costly(b, type_):
        return None
    high = b.value(type_)
    low = high if b.chance(0.4) else b.value(type_)
    # LLVM's host backends have no remainder for the amount above 128 bits.
    amount = b.value(type_) if type_.bits <= 128 else b.constant(type_)
    return b.intrinsic(type_, b.rng.choice(("fshl", "fshr")), high, low, amount)


def _divide(b: Builder, type_: Number) -> Value | None:
    if type_.bits < 2 or _is_costly(b, type_):
        return None
    opcode = b.rng.choice(("udiv", "urem", "sdiv", "srem"))
    dividend = b.value(type_)
    if b.chance(0.4):
        constant = random_integer(b.rng, type_.bits)
        divisor = type_.splat(1 if constant in (0, -1) else constant)
    elif opcode[0] == "u":
        divisor = b.binary("or", b.value(type_), type_.splat(1))
    else:
        divisor = b.value(type_)
        is_safe = b.compare("ugt", b.binary("add", divisor, type_.splat(1)), type_.splat(1))
        divisor = b.select(is_safe, divisor, type_.splat(1))
    return b.binary(opcode, dividend, divisor)


def _bits(b: Builder, type_: Number) -> Value | None:
    name = b.rng.choice(("ctpop", "ctlz", "cttz", "abs", "bitreverse", "bswap"))
    if (name == "bswap" and type_.bits % 16) or _is_costly(b, type_):
        return None
    flags = ("i1 false",) if name in ("ctlz", "cttz", "abs") else ()
    return b.intrinsic(type_, name, b.value(type_), *flags)


def _total_intrinsic(b: Builder, type_: Number) -> Value:
    name = b.rng.choice(TOTAL_INTRINSICS)
    return b.intrinsic(type_, name, b.value(type_), b.value(type_))


def _overflow(b: Builder, type_: Number) -> Value | None:
    name = b.rng.choice(("sadd", "uadd", "ssub", "usub", "smul", "umul"))
    if name.endswith("mul") and _is_costly(b, type_):
        return None
    result = Aggregate((type_, type_.mask))
    pair = b.intrinsic(result, f"{name}.with.overflow", b.value(type_), b.value(type_))
    b.offer(b.extract(pair, [1], type_.mask))
    return b.extract(pair, [0], type_)


def _three_way(b: Builder, type_: Number) -> Value | None:
    if type_.bits < 2:
        return None
    source = some_integer(b, type_.lanes)
    name = b.rng.choice(("scmp", "ucmp"))
    return b.intrinsic(type_, name, b.value(source), b.value(source))


def comparison(b: Builder, lanes: int = 0) -> Value:
    source = some_integer(b, lanes)
    return b.compare(b.rng.choice(PREDICATES), b.value(source), b.value(source))


def _compare(b: Builder, type_: Number) -> Value:
    return b.resize(comparison(b, type_.lanes), type_)


def _resize(b: Builder, type_: Number) -> Value | None:
    source = some_integer(b, type_.lanes)
    return None if source == type_ else b.resize(b.value(source), type_)


def _through_narrow(b: Builder, type_: Number) -> Value:
    """Computes in a narrow type, whose register has stale bits above it."""
    narrow = integer(b.rng.choice((1, 8, 16, b.rng.randint(2, 40))), type_.lanes)
    left, right = (b.resize(b.value(type_), narrow) for _ in range(2))
    value = b.binary(b.rng.choice(ARITHMETIC), left, right)
    if b.chance(0.5):
        middle = integer(b.rng.choice((8, 16, 32, 64)), type_.lanes)
        value = b.resize(value, middle)
        if b.chance(0.6):
            other = b.resize(left, middle) if b.chance(0.5) else b.constant(middle)
            value = b.compare(b.rng.choice(PREDICATES), value, other)
    return b.resize(value, type_)


GROUP = Group(
    types=[(5, _machine_type), (3, _narrow_type), (2, _odd_type), (1, _wide_type)],
    integer_rules=[
        (8, _arithmetic),
        (1, _flagged),
        (3, _shift),
        (0.5, _saturating_shift),
        (1.2, _funnel_shift),
        (2, _divide),
        (2, _bits),
        (2.5, _total_intrinsic),
        (1.5, _overflow),
        (0.6, _three_way),
        (2, _compare),
        (4, _resize),
        (2, _through_narrow),
    ],
)
