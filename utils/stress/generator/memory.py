"""Loads, stores, frames and the memory intrinsics.

A buffer is plain bytes, which any type without padding may read at any offset.
A slot holds one type, and is only reached through that type's own fields.
"""

from .builder import Builder, Group, Program
from .checksum import observe, observe_bytes
from .floats import float_bits
from .integers import some_integer
from .types import (
    GLOBAL_BUFFER_SIZE,
    I1,
    I8,
    I32,
    I64,
    PTR,
    SPAN,
    Aggregate,
    Number,
    Pointer,
    Type,
    Value,
)


def _pointer_type(program: Program) -> Pointer:
    return PTR


def _volatile(b: Builder) -> str:
    return "volatile " if b.chance(0.12) else ""


def _bounded(b: Builder, limit: int) -> Value:
    """Computes a number from 0 to `limit`."""
    mask = (1 << ((limit + 1).bit_length() - 1)) - 1
    type_ = I32 if b.chance(0.8) else I64
    return b.binary("and", b.resize(b.value(some_integer(b)), type_), type_.splat(mask))


def _advance(b: Builder, pointer: str, offset: Value, flags: str = "") -> str:
    flags = flags or b.rng.choice(("", "inbounds ", "inbounds nuw "))
    return b.op(PTR, f"getelementptr {flags}i8, ptr {pointer}, {offset}").name


def some_buffer(b: Builder) -> str:
    if b.buffers and b.chance(0.65):
        return b.rng.choice(b.buffers)
    return b.value(PTR).name if PTR in b.program.types else b.program.buffer


def address(b: Builder, size: int, buffer: str | None = None) -> str:
    """Returns a pointer to `size` bytes of a buffer. Such ranges often overlap."""
    pointer, room, kind = buffer or some_buffer(b), SPAN - size, b.rng.random()
    if kind < 0.3:
        return pointer
    if kind < 0.75:
        offset = b.rng.randint(0, min(room, 12) if b.chance(0.7) else room)
        return _advance(b, pointer, I32.splat(offset))
    pointer = _advance(b, pointer, _bounded(b, room // 2))
    if kind < 0.92:
        return _advance(b, pointer, I32.splat(b.rng.randint(0, room // 2)))
    # An offset in a WebAssembly load cannot be negative.
    step = b.rng.randint(0, room // 2)
    pointer = _advance(b, pointer, I32.splat(step))
    return _advance(b, pointer, I32.splat(-b.rng.randint(0, step)), "inbounds ")


def fits_buffer(type_: Number) -> bool:
    return type_.bits % 8 == 0 and type_.total_bits <= 8 * SPAN


def _slot_places(b: Builder) -> list[tuple[Value, tuple[int, ...], Type]]:
    places: list[tuple[Value, tuple[int, ...], Type]] = []
    for slot in b.program.slots + b.slots:
        places.append((slot, (), slot.type))
        if isinstance(slot.type, Aggregate):
            places += [(slot, path, leaf) for path, leaf in slot.type.leaves]
    return places


def field_address(b: Builder, slot: Value, path: tuple[int, ...]) -> str:
    if not path:
        return slot.name
    indices = ", ".join(f"i32 {index}" for index in (0, *path))
    return b.op(PTR, f"getelementptr inbounds {slot.type}, ptr {slot.name}, {indices}").name


def _load_buffer(b: Builder, type_: Number) -> Value | None:
    source = type_ if type_.is_float or b.chance(0.6) else some_integer(b, type_.lanes)
    if not fits_buffer(source):
        return None
    pointer = address(b, source.total_bits // 8)
    value = b.op(source, f"load {_volatile(b)}{source}, ptr {pointer}, align 1")
    return b.resize(value, type_)


def _store_buffer(b: Builder) -> None:
    type_ = b.program.some_type()
    if not isinstance(type_, Number) or not fits_buffer(type_):
        type_ = I32
    value = b.value(type_)
    if type_.is_float:
        value = b.cast("bitcast", float_bits(b, value), type_)
    elif b.chance(0.3):
        narrow = some_integer(b, type_.lanes)
        if fits_buffer(narrow):
            value, type_ = b.resize(value, narrow), narrow
    pointer = address(b, type_.total_bits // 8)
    b.do(f"store {_volatile(b)}{value}, ptr {pointer}, align 1")


def _load_slot(b: Builder, type_: Type) -> Value | None:
    places = [place for place in _slot_places(b) if place[2].text == type_.text]
    if not places:
        return None
    slot, path, _ = b.rng.choice(places)
    return b.op(type_, f"load {_volatile(b)}{type_}, ptr {field_address(b, slot, path)}")


def _store_slot(b: Builder) -> None:
    slot, path, type_ = b.rng.choice(_slot_places(b))
    value, pointer = b.value(type_), field_address(b, slot, path)
    if b.chance(0.4):  # The old value is used after the store that ends it.
        b.offer(b.op(type_, f"load {type_}, ptr {pointer}"))
    b.do(f"store {_volatile(b)}{value}, ptr {pointer}")


def _new_pointer(b: Builder, type_: Type) -> Value | None:
    if type_ is not PTR:
        return None
    offset = _bounded(b, GLOBAL_BUFFER_SIZE - SPAN)
    return Value(PTR, _advance(b, b.program.buffer, offset))


def _compare_pointers(b: Builder, type_: Number) -> Value | None:
    if type_.lanes or PTR not in b.program.types:
        return None
    left, right = b.value(PTR), b.value(PTR)
    if b.chance(0.5):
        predicate = b.rng.choice(("eq", "ne", "ult", "uge"))
        return b.resize(b.op(I1, f"icmp {predicate} {left}, {right.name}"), type_)
    width = b.rng.choice((I32, I64))
    left, right = b.cast("ptrtoint", left, width), b.cast("ptrtoint", right, width)
    return b.resize(b.binary("sub", left, right), type_)


def _bulk(b: Builder) -> None:
    size = b.rng.choice((0, 1, 2, 4, 8, 16, b.rng.randint(3, SPAN // 2)))
    length = _bounded(b, size) if b.chance(0.35) else I32.splat(size)
    tail = f"{length}, i1 {'true' if b.chance(0.1) else 'false'}"
    kind = b.rng.choice(("memset", "memmove", "memcpy"))
    if kind == "memset":
        target, source = address(b, size), str(b.value(I8))
    elif kind == "memmove":
        target, source = address(b, size), f"ptr {address(b, size)}"
    else:  # The two halves of one buffer cannot overlap.
        low = some_buffer(b)
        high = _advance(b, low, I32.splat(b.rng.randint(size, SPAN - size)))
        target, other = b.rng.sample((low, high), 2)
        source = f"ptr {other}"
    b.do(f"call void @llvm.{kind}(ptr {target}, {source}, {tail})")


def _fill(b: Builder, buffer: str) -> None:
    if b.chance(0.6):
        kind, source = "memcpy", f"ptr {b.program.buffer}"
    else:
        kind, source = "memset", f"i8 {b.rng.randint(-128, 127)}"
    b.do(f"call void @llvm.{kind}(ptr {buffer}, {source}, i32 {SPAN}, i1 false)")


def _use_buffer(b: Builder, buffer: str) -> None:
    _fill(b, buffer)
    b.buffers.append(buffer)
    _store_buffer(b)
    b.run_statements(b.rng.randint(0, 2))
    b.buffers.pop()
    if b.is_leaf:
        observe(b, b.op(I64, f"load i64, ptr {address(b, 8, buffer)}, align 1"))
    else:
        observe_bytes(b, buffer, SPAN)


def _scoped_buffer(b: Builder) -> None:
    """Makes a buffer whose place in the frame others may share, or a dynamic one."""
    if len(b.buffers) > 2:
        return
    align = b.rng.choice((1, 4, 8, 16, 16, 64))
    if b.chance(0.75):
        size = SPAN + b.rng.choice((0, 0, 3, 70, 1000))
        buffer = b.alloca(f"[{size} x i8], align {align}")
        b.do(f"call void @llvm.lifetime.start(ptr {buffer})")
        release = f"call void @llvm.lifetime.end(ptr {buffer})"
    else:
        saved = b.intrinsic(PTR, "stacksave")
        count = b.binary("or", b.resize(_bounded(b, SPAN - 1), I32), I32.splat(SPAN))
        buffer = b.op(PTR, f"alloca i8, {count}, align {align}").name
        release = f"call void @llvm.stackrestore({saved})"
    if align > 16:
        bits = b.cast("ptrtoint", Value(PTR, buffer), I32)
        observe(b, b.binary("and", bits, I32.splat(align - 1)))
    _use_buffer(b, buffer)
    b.do(release)


def add_frame(b: Builder) -> None:
    """Gives some functions slots and a buffer that last until they return."""
    while b.chance(0.2):
        type_ = b.program.some_type()
        slot = Value(type_, b.alloca(type_))
        b.do(f"store {b.value(type_)}, ptr {slot.name}")
        b.slots.append(slot)
    if b.chance(0.1):
        buffer = b.alloca(f"[{SPAN} x i8]")
        _fill(b, buffer)
        b.buffers.append(buffer)


def add_globals(program: Program) -> None:
    data = "".join(f"\\{byte:02X}" for byte in program.rng.randbytes(GLOBAL_BUFFER_SIZE))
    type_ = f"[{GLOBAL_BUFFER_SIZE} x i8]"
    program.globals.append(f'{program.buffer} = global {type_} c"{data}"')
    for held in program.rng.sample(program.types, 2):
        name = program.add_global(f"internal global {program.constant(held)}")
        program.slots.append(Value(held, name))


def observe_globals(b: Builder) -> None:
    observe_bytes(b, b.program.buffer, GLOBAL_BUFFER_SIZE)
    for slot in b.program.slots:
        observe(b, b.op(slot.type, f"load {slot.type}, ptr {slot.name}"))


GROUP = Group(
    types=[(1, _pointer_type)],
    integer_rules=[(4, _load_buffer), (1, _compare_pointers)],
    float_rules=[(2, _load_buffer)],
    any_rules=[(3, _load_slot), (4, _new_pointer)],
    statements=[(2, _store_buffer), (2, _store_slot), (0.7, _bulk), (0.5, _scoped_buffer)],
)
