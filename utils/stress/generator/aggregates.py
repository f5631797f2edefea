"""Structs and arrays as values, and the rules that suit every type."""

from .builder import Builder, Group, Program
from .integers import comparison
from .types import I1, I32, Aggregate, Type, Value


def aggregate_type(program: Program) -> Aggregate:
    """Combines types that the program has, small aggregates among them."""
    rng = program.rng
    parts = [
        type_
        for type_ in program.types
        if not isinstance(type_, Aggregate) or len(type_.leaves) <= 3
    ] or [I32]
    if program.chance(0.15):
        return Aggregate((rng.choice(parts),) * rng.randint(1, 3), is_array=True)
    count = rng.choice((1, 2, 2, 2, 2, 3, 3, 4))
    return Aggregate(tuple(rng.choices(parts, k=count)))


def condition(b: Builder) -> Value:
    return comparison(b) if b.chance(0.7) else b.value(I1)


def unpack(b: Builder, value: Value) -> None:
    """Offers most fields of an aggregate, in any order."""
    assert isinstance(value.type, Aggregate)
    leaves = [leaf for leaf in value.type.leaves if b.chance(0.8)]
    if b.chance(0.5):
        b.rng.shuffle(leaves)
    for path, type_ in leaves:
        b.offer(b.extract(value, path, type_))


def _insert(b: Builder, type_: Type) -> Value | None:
    if not isinstance(type_, Aggregate):
        return None
    fields = list(enumerate(type_.fields))
    b.rng.shuffle(fields)
    value = Value(type_, "poison")
    if b.chance(0.25):
        value, fields = b.value(type_), fields[:1]
    for index, field in fields:
        value = b.op(type_, f"insertvalue {value}, {b.value(field)}, {index}")
    return value


def _extract(b: Builder, type_: Type) -> Value | None:
    places = [
        (value, index)
        for value in b.scope
        if isinstance(value.type, Aggregate)
        for index, field in enumerate(value.type.fields)
        if field.text == type_.text
    ]
    if not places:
        return None
    value, index = b.rng.choice(places)
    return b.extract(value, [index], type_)


def _select(b: Builder, type_: Type) -> Value:
    return b.select(condition(b), b.value(type_), b.value(type_))


def _freeze(b: Builder, type_: Type) -> Value:
    return b.op(type_, f"freeze {b.value(type_)}")


def _compute(b: Builder) -> None:
    b.offer(b.compute(b.program.some_type()))


GROUP = Group(
    types=[(1.5, aggregate_type)],
    any_rules=[(12, _insert), (2, _extract), (1.5, _select), (0.3, _freeze)],
    statements=[(10, _compute)],
)
