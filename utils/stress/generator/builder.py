"""The state of a program and of a function while they are written."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from .types import Aggregate, Number, Pointer, Type, Value, random_constant

T = TypeVar("T")
Weighted = Sequence[tuple[float, T]]
NumberRule = Callable[["Builder", Number], Value | None]
AnyRule = Callable[["Builder", Type], Value | None]
Statement = Callable[["Builder"], None]


@dataclass(frozen=True)
class Group:
    """What one file adds to the programs. Each entry has a weight.

    A rule computes a value of the given type, or returns None if it cannot.
    """

    types: Weighted[Callable[[Program], Type]] = ()
    integer_rules: Weighted[NumberRule] = ()
    float_rules: Weighted[NumberRule] = ()
    any_rules: Weighted[AnyRule] = ()
    statements: Weighted[Statement] = ()
    signature_edits: Sequence[Callable[[Program, Signature], None]] = ()


class Menu(Generic[T]):
    """A weighted choice. Each program skews the weights, so rare mixes get dense."""

    def __init__(self, rng: Random, entries: Weighted[T]) -> None:
        self.rng = rng
        self.items = [item for _, item in entries]
        skewed = (weight * rng.choice((0.2, 1, 1, 3)) for weight, _ in entries)
        self.sums = list(accumulate(skewed))

    def pick(self) -> T:
        return self.rng.choices(self.items, cum_weights=self.sums)[0]


@dataclass
class Argument:
    """The caller's side of a parameter."""

    name: str
    in_frame: bool = False  # The callee sees the caller's frame: no tail call.
    after_call: Callable[[], None] | None = None


class Parameter(ABC):
    """A kind of parameter, with what caller and callee owe each other."""

    text: str  # Its type and attributes.

    @abstractmethod
    def argument(self, b: Builder) -> Argument:
        """Prepares it for a call."""

    def forward(self, b: Builder, name: str) -> str:
        """Prepares it for a tail call from a function that received it as `name`."""
        return name

    @abstractmethod
    def enter(self, b: Builder, name: str) -> None:
        """Makes it available to the callee's body."""

    def leave(self, b: Builder, name: str) -> None:  # noqa: B027
        """Does what the callee must do before it returns."""


@dataclass(eq=False)
class Signature:
    parameters: list[Parameter]
    result: Type | None
    prefix: str = ""  # The convention and the result's attributes.

    @property
    def head(self) -> str:
        return f"{self.prefix}{self.result or 'void'}"


@dataclass(eq=False)
class Function:
    name: str
    signature: Signature
    linkage: str
    guarded: bool  # It burns fuel on entry, so any function may call it.


class Program:
    """One program's globals, functions and choices. Its symbols share a prefix."""

    def __init__(self, seed: int, groups: Sequence[Group], musttail: bool) -> None:
        rng = self.rng = Random(seed)
        self.name = f"@p{seed}"
        self.buffer = f"{self.name}.buffer"
        self.musttail = musttail
        self.globals: list[str] = []
        self.slots: list[Value] = []
        self.functions: list[Function] = []
        integers = [rule for g in groups for rule in g.integer_rules]
        floats = [rule for g in groups for rule in g.float_rules]
        anys = [rule for g in groups for rule in g.any_rules]
        self.integer_rules = Menu[NumberRule](rng, [*integers, *anys])
        self.float_rules = Menu[NumberRule](rng, [*floats, *anys])
        self.any_rules = Menu(rng, anys)
        self.statements = Menu(rng, [s for g in groups for s in g.statements])
        self.signature_edits = [edit for g in groups for edit in g.signature_edits]
        # With few types in a program, results often fit other operands.
        self.types: list[Type] = []
        makers = Menu(rng, [maker for g in groups for maker in g.types])
        for _ in range(rng.randint(3, 6)):
            self.types.append(makers.pick()(self))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def some_type(self) -> Type:
        return self.rng.choice(self.types)

    def constant(self, type_: Type) -> Value:
        return random_constant(self.rng, type_, self.buffer)

    def add_global(self, definition: str) -> str:
        name = f"{self.name}.g{len(self.globals)}"
        self.globals.append(f"{name} = {definition}")
        return name


@dataclass
class Builder:
    """Appends instructions to a function, and knows which values are in scope."""

    program: Program
    function: Function
    is_leaf: bool
    label: str = "entry"
    allocas: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    scope: list[Value] = field(default_factory=list)
    unused: list[Value] = field(default_factory=list)
    buffers: list[str] = field(default_factory=list)  # SPAN bytes each, never kept.
    slots: list[Value] = field(default_factory=list)  # Pointers, with the type held.
    names: int = 0
    depth: int = 0

    def __post_init__(self) -> None:
        self.rng = self.program.rng
        self.chance = self.program.chance
        self.constant = self.program.constant

    def fresh(self, stem: str = "%v") -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def start_block(self, label: str) -> None:
        self.label = label
        self.lines.append(f"{label}:")

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def op(self, type_: Type, instruction: str) -> Value:
        """Emits an instruction. Its result stays private until it is offered."""
        name = self.fresh()
        self.lines.append(f"  {name} = {instruction}")
        return Value(type_, name)

    def binary(self, opcode: str, left: Value, right: Value) -> Value:
        return self.op(left.type, f"{opcode} {left}, {right.name}")

    def compare(self, predicate: str, left: Value, right: Value) -> Value:
        assert isinstance(left.type, Number)
        opcode = "fcmp" if left.type.is_float else "icmp"
        return self.op(left.type.mask, f"{opcode} {predicate} {left}, {right.name}")

    def select(self, condition: Value, yes: Value, no: Value) -> Value:
        return self.op(yes.type, f"select {condition}, {yes}, {no}")

    def cast(self, opcode: str, value: Value, type_: Type) -> Value:
        return self.op(type_, f"{opcode} {value} to {type_}")

    def resize(self, value: Value, type_: Number) -> Value:
        """Truncates an integer, or extends it either way."""
        assert isinstance(value.type, Number)
        if value.type.bits == type_.bits:
            return value
        if value.type.bits > type_.bits:
            return self.cast("trunc", value, type_)
        return self.cast(self.rng.choice(("zext", "sext")), value, type_)

    def intrinsic(self, type_: Type, name: str, *operands: Value | str) -> Value:
        """Calls an intrinsic, which LLVM's parser declares and mangles."""
        arguments = ", ".join(map(str, operands))
        return self.op(type_, f"call {type_} @llvm.{name}({arguments})")

    def extract(self, value: Value, path: Sequence[int], type_: Type) -> Value:
        return self.op(type_, f"extractvalue {value}, {', '.join(map(str, path))}")

    def alloca(self, what: object) -> str:
        name = self.fresh("%a")
        self.allocas.append(f"  {name} = alloca {what}")
        return name

    def offer(self, value: Value) -> None:
        """Lets later code use a value. If none does, it joins the checksum."""
        self.scope.append(value)
        self.unused.append(value)

    def value(self, type_: Type) -> Value:
        """Returns an operand: an unused value, a used one, a new one or a constant."""
        text = type_.text
        unused = [value for value in self.unused if value.type.text == text]
        if unused and self.chance(0.85):
            value = self.rng.choice(unused)
            self.unused.remove(value)
            return value
        known = [value for value in self.scope if value.type.text == text]
        if known and self.chance(0.65):
            return self.rng.choice(known[-5:] if self.chance(0.6) else known)
        if self.depth < 2 and self.chance(0.4 if known else 0.8):
            value = self.compute(type_)
            self.scope.append(value)
            return value
        if self.depth == 2 and not known and isinstance(type_, Number):
            for other in reversed(self.scope):
                if _can_resize(other.type, type_):
                    return self.resize(other, type_)
        return self.constant(type_)

    def compute(self, type_: Type) -> Value:
        """Emits new code for a value."""
        self.depth += 1
        value = None
        while value is None:
            if isinstance(type_, Aggregate | Pointer):
                value = self.program.any_rules.pick()(self, type_)
            elif type_.is_float:
                value = self.program.float_rules.pick()(self, type_)
            else:
                value = self.program.integer_rules.pick()(self, type_)
        self.depth -= 1
        return value

    def known_number(self, is_float: bool, lanes: int) -> Number | None:
        """Picks the type of a number in scope, or failing that one of the program's."""
        for types in ([value.type for value in self.scope[-8:]], self.program.types):
            found = [
                type_
                for type_ in types
                if isinstance(type_, Number) and (type_.is_float, type_.lanes) == (is_float, lanes)
            ]
            if found:
                return self.rng.choice(found)
        return None

    def run_statements(self, count: int) -> None:
        for _ in range(count):
            self.program.statements.pick()(self)


def _can_resize(source: Type, target: Number) -> bool:
    return (
        isinstance(source, Number)
        and not (source.is_float or target.is_float)
        and source.lanes == target.lanes
    )
