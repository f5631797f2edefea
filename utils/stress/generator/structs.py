"""The `structs` group: `sret` and `byval` parameters, as C and Rust compilers emit them.

Recursion and tail calls come from the core rules, which forward these parameters.
"""

from .builder import Argument, Builder, Group, Parameter, Program, Signature
from .memory import field_address
from .types import I8, I32, I64, PTR, Aggregate, Number, Value, floating, integer
from .unions import call_family

# These are aligned to their size on WebAssembly and on every 64-bit host.
FIELD_TYPES = (I8, integer(16), I32, I32, I64, floating(32), floating(64), integer(128))


class Record:
    """A struct whose layout is known, so that bytes can be counted."""

    def __init__(self, program: Program) -> None:
        shared = [type_ for type_ in FIELD_TYPES if type_ in program.types]
        count = program.rng.choice((1, 2, 2, 2, 3, 3, 4, 6, 12))
        self.fields: list[Number] = program.rng.choices([*FIELD_TYPES, *shared * 3], k=count)
        self.type = Aggregate(tuple(self.fields))
        self.align = max(field.bits for field in self.fields) // 8
        self.offsets = []
        end = 0
        for field in self.fields:
            self.offsets.append(end + -end % (field.bits // 8))
            end = self.offsets[-1] + field.bits // 8
        self.size = end + -end % self.align
        self.all = list(range(count))

    def allocate(self, b: Builder) -> str:
        return b.alloca(f"{self.type}, align {self.align}")

    def address(self, b: Builder, pointer: str, index: int) -> str:
        if b.chance(0.3):
            return field_address(b, Value(self.type, pointer), (index,))
        if not index:
            return pointer
        offset = self.offsets[index]
        return b.op(PTR, f"getelementptr inbounds nuw i8, ptr {pointer}, i32 {offset}").name

    def write(self, b: Builder, pointer: str, indices: list[int]) -> None:
        for index in b.rng.sample(indices, len(indices)):
            value = b.value(self.fields[index])
            b.do(f"store {value}, ptr {self.address(b, pointer, index)}")

    def read(self, b: Builder, pointer: str, indices: list[int]) -> None:
        for index in b.rng.sample(indices, len(indices)):
            if b.chance(0.8):
                field, address = self.fields[index], self.address(b, pointer, index)
                b.offer(b.op(field, f"load {field}, ptr {address}"))

    def copy(self, b: Builder, target: str, source: str) -> None:
        pointers = f"ptr align {self.align} {target}, ptr align {self.align} {source}"
        b.do(f"call void @llvm.memcpy({pointers}, i32 {self.size}, i1 false)")

    def clear(self, b: Builder, target: str) -> None:
        b.do(f"call void @llvm.memset(ptr {target}, i8 0, i32 {self.size}, i1 false)")


class ResultParameter(Parameter):
    """An `sret` pointer. The callee always writes some fields, and maybe the others."""

    def __init__(self, program: Program) -> None:
        record = self.record = Record(program)
        is_whole = program.chance(0.6)
        self.written = [index for index in record.all if is_whole or program.chance(0.6)]
        extra = "dead_on_unwind noalias writable " if program.chance(0.7) else ""
        self.text = f"ptr {extra}sret({record.type}) align {record.align}"

    def argument(self, b: Builder) -> Argument:
        record, defined = self.record, self.written
        pointer = record.allocate(b)
        is_scoped = b.chance(0.6)
        if is_scoped:
            b.do(f"call void @llvm.lifetime.start(ptr {pointer})")
        if b.chance(0.3):  # What the callee leaves alone must then survive.
            record.write(b, pointer, record.all)
            defined = record.all

        def after_call() -> None:
            source = pointer
            if b.chance(0.15):
                source = record.allocate(b)
                record.copy(b, source, pointer)
            record.read(b, source, defined)
            if is_scoped:
                b.do(f"call void @llvm.lifetime.end(ptr {pointer})")

        return Argument(pointer, in_frame=True, after_call=after_call)

    def enter(self, b: Builder, name: str) -> None:
        if b.chance(0.2):  # The body may then read and write it anywhere.
            self.record.clear(b, name)
            b.slots.append(Value(self.record.type, name))

    def leave(self, b: Builder, name: str) -> None:
        record = self.record
        if any(slot.name == name for slot in b.slots) and b.chance(0.6):
            return
        if b.chance(0.15):
            temporary = record.allocate(b)
            record.write(b, temporary, record.all)
            record.copy(b, name, temporary)
        elif b.chance(0.1):
            b.do(f"store {b.value(record.type)}, ptr {name}")
        else:
            indices = [i for i in record.all if i in self.written or b.chance(0.2)]
            record.write(b, name, indices)


class CopiedParameter(Parameter):
    """A `byval` pointer. The callee may change its copy, which the caller must not see."""

    def __init__(self, program: Program) -> None:
        record = self.record = Record(program)
        self.text = f"ptr byval({record.type}) align {record.align}"

    def argument(self, b: Builder) -> Argument:
        record = self.record
        own = [s.name for s in b.slots if s.type == record.type and s.name[:4] == "%arg"]
        if own and b.chance(0.5):
            pointer = b.rng.choice(own)
        elif b.chance(0.2):
            constant = b.constant(record.type)
            pointer = b.program.add_global(f"constant {constant}, align {record.align}")
        else:
            pointer = record.allocate(b)
            record.write(b, pointer, record.all)

        def after_call() -> None:
            if b.chance(0.4):
                record.read(b, pointer, record.all)

        return Argument(pointer, in_frame=True, after_call=after_call)

    def forward(self, b: Builder, name: str) -> str:
        return name if b.chance(0.5) else self.argument(b).name

    def enter(self, b: Builder, name: str) -> None:
        self.record.read(b, name, self.record.all)
        if b.chance(0.3):
            self.record.write(b, name, [b.rng.choice(self.record.all)])
        if b.chance(0.6):
            b.slots.append(Value(self.record.type, name))


def _add_parameters(program: Program, signature: Signature) -> None:
    parameters = signature.parameters
    if program.chance(0.4):
        copied = CopiedParameter(program)
        for _ in range(program.rng.choice((1, 1, 2))):
            parameters.insert(program.rng.randint(0, len(parameters)), copied)
    if program.chance(0.6):
        parameters.insert(0, ResultParameter(program))
        signature.result = None


GROUP = Group(statements=[(1, call_family)], signature_edits=[_add_parameters])
