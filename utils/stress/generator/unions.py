"""Small local functions that treat their `sret` and `byval` memory as a union would.

Every byte is always defined, so they may read before they write, overlap their accesses,
leave any part unwritten, and hand on any part, to themselves or to each other.
"""

from dataclasses import dataclass

from .builder import Builder
from .checksum import observe_bytes

# Each type, with its size.
TYPES = (
    *((f"i{8 * size}", size) for size in (1, 2, 3, 4, 4, 4, 8, 8, 16)),
    ("float", 4),
    ("double", 8),
)
RESULT_ATTRIBUTES = ("sret({})", "dead_on_unwind noalias writable sret({})")


@dataclass(frozen=True)
class Region:
    pointer: str
    size: int


@dataclass(frozen=True)
class Member:
    """A function of the family, with the sizes of its result and of its argument."""

    name: str
    result_size: int
    copy_size: int
    attributes: str

    def parameters(self, result: str, copy: str, depth: str) -> str:
        attributes = self.attributes.format(f"[{self.result_size // 4} x i32]")
        return f"ptr {attributes} {result}, ptr byval([{self.copy_size} x i8]) {copy}, i32 {depth}"


class Body:
    """Writes random accesses to some regions."""

    def __init__(self, b: Builder, family: list[Member]) -> None:
        self.b, self.rng, self.family = b, b.rng, family
        self.regions: list[Region] = []

    def value(self, instruction: str) -> str:
        name = self.b.fresh()
        self.b.do(f"{name} = {instruction}")
        return name

    def add_local(self, size: int) -> None:
        pointer = self.b.alloca(f"[{size} x i8], align 16")
        self.b.do(f"call void @llvm.lifetime.start(ptr {pointer})")
        self.fill(pointer, size)
        self.regions.append(Region(pointer, size))

    def fill(self, pointer: str, size: int) -> None:
        byte = self.rng.choice((0, 0, self.rng.randrange(128)))
        self.b.do(f"call void @llvm.memset(ptr {pointer}, i8 {byte}, i32 {size}, i1 false)")

    def place(self, size: int) -> str | None:
        """Returns the address of `size` bytes in some region, usually aligned."""
        fitting = [region for region in self.regions if region.size >= size]
        if not fitting:
            return None
        region = self.rng.choice(fitting)
        step = 1 if self.b.chance(0.08) else min(size, 4)
        if offset := self.rng.randrange(0, region.size - size + 1, step):
            return self.value(f"getelementptr inbounds i8, ptr {region.pointer}, i32 {offset}")
        return region.pointer

    def observe(self, type_: str, size: int, pointer: str) -> None:
        loaded = self.value(f"load {type_}, ptr {pointer}, align 1")
        bits = self.value(f"bitcast {type_} {loaded} to i{8 * size}")
        wide = self.value(f"zext i{8 * size} {bits} to i192")
        for shift in range(0, 8 * size, 64):
            moved = self.value(f"lshr i192 {wide}, {shift}")
            self.b.do(f"call void @mix(i64 {self.value(f'trunc i192 {moved} to i64')})")

    def load(self) -> None:
        type_, size = self.rng.choice(TYPES)
        if pointer := self.place(size):
            self.observe(type_, size, pointer)

    def store(self) -> None:
        type_, size = self.rng.choice(TYPES)
        if pointer := self.place(size):
            bits = str(self.rng.choice((0, self.rng.getrandbits(8 * size - 1))))
            if self.b.chance(0.6):
                both = self.value("load i64, ptr @checksum")
                wide = self.value(f"sext i64 {both} to i192")
                bits = self.value(f"trunc i192 {wide} to i{8 * size}")
            stored = self.value(f"bitcast i{8 * size} {bits} to {type_}")
            self.b.do(f"store {type_} {stored}, ptr {pointer}, align 1")

    def clear(self) -> None:
        size = self.rng.choice((3, 4, 8, 12))
        if pointer := self.place(size):
            self.fill(pointer, size)

    def move(self) -> None:
        size = self.rng.choice((4, 6, 8, 12, 16))
        if (target := self.place(size)) and (source := self.place(size)):
            self.b.do(f"call void @llvm.memmove(ptr {target}, ptr {source}, i32 {size}, i1 false)")

    def call(self, depth: str) -> None:
        callee = self.rng.choice(self.family)
        if (result := self.place(callee.result_size)) and (copy := self.place(callee.copy_size)):
            self.b.do(f"call void {callee.name}({callee.parameters(result, copy, depth)})")

    def only_if(self, condition: str) -> str:
        """Starts a block that may be skipped, and returns the label to go on at."""
        then, after = self.b.fresh("then"), self.b.fresh("after")
        self.b.do(f"br i1 {self.value(condition)}, label %{then}, label %{after}")
        self.b.start_block(then)
        return after

    def go_on(self, label: str) -> None:
        self.b.do(f"br label %{label}")
        self.b.start_block(label)


def _define(member: Member, family: list[Member], caller: Builder) -> str:
    b = Builder(caller.program, caller.function, is_leaf=False)
    body = Body(b, family)
    body.regions += [Region("%out", member.result_size)] * 2 + [Region("%in", member.copy_size)]
    if b.chance(0.5):
        body.add_local(member.result_size)
    deeper = body.value("sub i32 %depth, 1")
    for _ in range(b.rng.randint(1, 6)):
        step = b.rng.choice((body.store, body.store, body.load, body.clear, body.move, None))
        if step is None:
            after = body.only_if("icmp sgt i32 %depth, 0")
            body.call(deeper)
            body.go_on(after)
        elif b.chance(0.3):
            after = body.only_if(f"icmp eq i32 %depth, {b.rng.randrange(3)}")
            step()
            body.go_on(after)
        else:
            step()
    b.do("ret void")
    head = f"define internal void {member.name}({member.parameters('%out', '%in', '%depth')}) {{"
    return "\n".join([head, "entry:", *b.allocas, *b.lines, "}"])


def call_family(b: Builder) -> None:
    """Defines a few such functions, calls them, and observes what they leave."""
    if b.is_leaf:
        return
    program, rng = b.program, b.rng
    stem = f"{program.name}.union{len(program.globals)}"
    sizes = (4, 8, 8, 12, 16)
    family = [
        Member(f"{stem}.{i}", rng.choice(sizes), rng.choice(sizes), rng.choice(RESULT_ATTRIBUTES))
        for i in range(rng.randint(1, 3))
    ]
    program.globals += [_define(member, family, b) for member in family]

    body = Body(b, family)
    body.add_local(16)
    if b.chance(0.3):
        body.regions.append(Region(program.add_global("global [16 x i8] zeroinitializer"), 16))
    for _ in range(rng.randint(1, 3)):
        body.store()
        body.call(str(rng.randrange(3)))
    for region in body.regions:
        if b.chance(0.15):
            observe_bytes(b, region.pointer, region.size)
        elif b.chance(0.7):
            body.observe("i128", 16, region.pointer)
    body.load()
