"""Shapes that the optimising passes look for, and that chance alone seldom makes."""

from .aggregates import condition
from .builder import Builder, Group
from .checksum import observe
from .integers import some_integer
from .memory import address, some_buffer
from .types import I1, I8, I32, I64, PTR, Value, integer, random_integer, signed

_WEIGHTS = (
    "",
    "",
    *(f', !prof !{{!"branch_weights", {w}}}' for w in ("i32 1, i32 2000", "i32 2000, i32 1")),
)


def _element(b: Builder, type_: str, pointer: str, index: Value) -> str:
    """Returns the address of an element from 2 below `index` to 3 above it."""
    step = I32.splat(b.rng.randint(-2, 3))
    if b.chance(0.5):
        index = b.binary("add", index, step)
    else:
        pointer = b.op(PTR, f"getelementptr {type_}, ptr {pointer}, {step}").name
    return b.op(PTR, f"getelementptr {type_}, ptr {pointer}, {index}").name


def _window(b: Builder) -> None:
    """A loop over neighbours in an array, with a term that it does not change and two counters."""
    type_ = integer(b.rng.choice((8, 16, 32)))
    middle = b.op(PTR, f"getelementptr inbounds i8, ptr {some_buffer(b)}, i32 20").name
    skew, last = (b.binary("and", b.value(I32), I32.splat(3)) for _ in range(2))
    before, loop, after = b.label, b.fresh("loop"), b.fresh("after")
    b.do(f"br label %{loop}")
    b.start_block(loop)
    start, step = b.rng.choice(((0, 1), (0, 1), (1, 1), (0, 2)))
    own, twin = b.fresh(), b.fresh()
    counter = b.op(I32, f"phi i32 [ 0, %{before} ], [ {own}, %{loop} ]")
    other = b.op(I32, f"phi i32 [ {start}, %{before} ], [ {twin}, %{loop} ]")
    index = b.binary(b.rng.choice(("add", "sub")), counter, skew)
    for _ in range(b.rng.randint(1, 4)):
        pointer = _element(b, type_.text, middle, index)
        if b.chance(0.3):
            b.do(f"store {b.resize(other, type_)}, ptr {pointer}, align 1")
        else:
            observe(b, b.op(type_, f"load {type_}, ptr {pointer}, align 1"))
    b.do(f"{own} = add {counter}, 1")
    b.do(f"{twin} = add {other}, {step}")
    b.do(f"br {b.compare('ult', counter, last)}, label %{loop}, label %{after}")
    b.start_block(after)
    b.offer(Value(I32, twin))


def _joined(b: Builder, left: Value, right: Value) -> Value:
    """Returns `left && right` or `left || right`, in either of the IR's spellings."""
    if b.chance(0.5):
        return b.binary(b.rng.choice(("and", "or")), left, right)
    if b.chance(0.5):
        return b.select(left, right, Value(I1, "false"))
    return b.select(left, Value(I1, "true"), right)


def _byte_is_negative(b: Builder) -> Value:
    byte = b.op(I8, f"load i8, ptr {address(b, 1)}")
    observe(b, b.cast("zext", byte, I32))
    predicate, bound = b.rng.choice((("slt", 0), ("sgt", -1), ("slt", 1)))
    return b.compare(predicate, byte, I8.splat(bound))


def _ladder(b: Builder) -> None:
    """Tests that share operands from before them, and whose arms end alike."""
    number = b.value(I32)
    shared = [condition(b), _byte_is_negative(b), b.compare("sgt", number, b.constant(I32))]
    late = b.binary("xor", number, b.value(I32))
    long = I64.splat(signed(random_integer(b.rng, 64), 64))
    tail = [b.value(I64), *[long] * b.rng.randint(0, 3)]
    after = b.fresh("after")
    for _ in range(b.rng.randint(2, 4)):
        test = b.rng.choice(shared)
        if b.chance(0.6):
            test = _joined(b, b.compare("ult", number, b.constant(I32)), test)
        arm, rest = b.fresh("arm"), b.fresh("rest")
        b.do(f"br {test}, label %{arm}, label %{rest}{b.rng.choice(_WEIGHTS)}")
        b.start_block(arm)
        if b.chance(0.6):
            observe(b, late if b.chance(0.3) else b.constant(I32))
        for value in tail:
            observe(b, value)
        b.do(f"br label %{after if b.chance(0.7) else rest}")
        b.start_block(rest)
    b.do(f"br label %{after}")
    b.start_block(after)


def _three_ways(b: Builder) -> None:
    """A switch on a three-way comparison, whose cases may be missing or share a target."""
    left = b.value(some_integer(b))
    right = left if b.chance(0.2) else b.value(left.type)
    order = b.intrinsic(I8, b.rng.choice(("scmp", "ucmp")), left, right)
    before, arm, after = b.label, b.fresh("arm"), b.fresh("after")
    cases = b.rng.sample((-1, 0, 1, 2), b.rng.randint(1, 4))
    default, *targets = b.rng.choices((arm, after), k=len(cases) + 1)
    table = " ".join(f"i8 {case}, label %{to}" for case, to in zip(cases, targets, strict=True))
    b.do(f"switch {order}, label %{default} [ {table} ]")
    b.start_block(arm)
    b.do(f"br label %{after}")
    b.start_block(after)
    direct = f", [ 2, %{before} ]" * [default, *targets].count(after)
    b.offer(b.op(I32, f"phi i32 [ 1, %{arm} ]{direct}"))


def _select_on_two(b: Builder) -> None:
    first, second = (b.compare("slt", b.value(I32), b.value(I32)) for _ in range(2))
    b.offer(b.select(_joined(b, first, second), b.value(I32), b.value(I32)))


GROUP = Group(
    statements=[(0.4, _window), (0.4, _ladder), (0.2, _three_ways), (0.2, _select_on_two)],
)
