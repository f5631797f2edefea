"""Signatures, calls and returns."""

from .aggregates import aggregate_type, condition, unpack
from .builder import Argument, Builder, Function, Group, Parameter, Program, Signature
from .checksum import observe_unused
from .memory import some_buffer
from .types import I32, PTR, Aggregate, Number, Type, Value


class ValueParameter(Parameter):
    def __init__(self, type_: Type, extension: str) -> None:
        self.type = type_
        self.text = f"{type_} {extension}".strip()

    def argument(self, b: Builder) -> Argument:
        return Argument(b.value(self.type).name)

    def forward(self, b: Builder, name: str) -> str:
        return b.value(self.type).name

    def enter(self, b: Builder, name: str) -> None:
        b.offer(Value(self.type, name))


class BufferParameter(Parameter):
    """A buffer that the callee reads and writes, but does not keep."""

    text = "ptr"

    def argument(self, b: Builder) -> Argument:
        buffer = some_buffer(b)
        return Argument(buffer, in_frame=buffer in b.buffers)

    def enter(self, b: Builder, name: str) -> None:
        b.buffers.append(name)


def _extension(program: Program, type_: Type | None) -> str:
    if isinstance(type_, Number) and not (type_.is_float or type_.lanes):
        return program.rng.choice(("", "signext ", "zeroext ")) if type_.bits < 32 else ""
    return ""


def random_signature(program: Program) -> Signature:
    rng = program.rng
    result: Type | None = None
    if program.chance(0.7):
        result = aggregate_type(program)
    elif program.chance(0.8):
        result = program.some_type()
    types = rng.choices(program.types, k=rng.choice((0, 1, 2, 2, 3, 3, 5)))
    if isinstance(result, Aggregate) and program.chance(0.25):  # For `g(f(x))`.
        types = list(result.fields)
    parameters: list[Parameter] = [
        ValueParameter(type_, _extension(program, type_)) for type_ in types
    ]
    if program.chance(0.2):
        parameters.insert(rng.randint(0, len(parameters)), BufferParameter())
    signature = Signature(parameters, result)
    for edit in program.signature_edits:
        edit(program, signature)
    convention = rng.choice(("", "", "fastcc "))
    signature.prefix = convention + _extension(program, signature.result)
    return signature


def parameter_names(signature: Signature) -> list[str]:
    return [f"%arg{index}" for index in range(len(signature.parameters))]


def parameter_list(signature: Signature, names: list[str]) -> str:
    pairs = zip(signature.parameters, names, strict=True)
    return ", ".join(f"{parameter.text} {name}" for parameter, name in pairs)


def _callees(b: Builder) -> list[Function]:
    """Lists what may be called: a cycle of calls must pass a guarded function."""
    if b.is_leaf:
        return []
    functions = b.program.functions
    position = functions.index(b.function)
    return [f for i, f in enumerate(functions) if i > position or f.guarded]


def _target(b: Builder, callee: Function) -> str:
    """Names the callee, or computes a pointer to it or to one like it."""
    if b.chance(0.75):
        return callee.name
    other = b.rng.choice([f for f in _callees(b) if f.signature is callee.signature])
    if b.chance(0.5):
        return b.select(condition(b), Value(PTR, callee.name), Value(PTR, other.name)).name
    table = b.program.add_global(f"global [2 x ptr] [ptr {callee.name}, ptr {other.name}]")
    index = b.cast("zext", condition(b), I32)
    entry = b.op(PTR, f"getelementptr inbounds ptr, ptr {table}, {index}")
    return b.op(PTR, f"load ptr, {entry}").name


def _emit(
    b: Builder, opcode: str, signature: Signature, target: str, names: list[str]
) -> Value | None:
    text = f"{opcode} {signature.head} {target}({parameter_list(signature, names)})"
    if signature.result:
        return b.op(signature.result, text)
    b.do(text)
    return None


def call(b: Builder, callee: Function) -> None:
    """Calls a function and offers its results."""
    signature = callee.signature
    arguments = [parameter.argument(b) for parameter in signature.parameters]
    is_tail = b.chance(0.3) and not any(argument.in_frame for argument in arguments)
    names = [argument.name for argument in arguments]
    opcode = "tail call" if is_tail else "call"
    result = _emit(b, opcode, signature, _target(b, callee), names)
    for argument in arguments:
        if argument.after_call:
            argument.after_call()
    if result and isinstance(result.type, Aggregate):
        b.scope.append(result)
        unpack(b, result)
    elif result:
        b.offer(result)


def _call_any(b: Builder) -> None:
    if callees := _callees(b):
        call(b, b.rng.choice(callees))


def emit_return(b: Builder, may_call: bool = True) -> None:
    """Ends a block with a return, which may pass on the results of a call."""
    signature = b.function.signature
    own = list(zip(signature.parameters, parameter_names(signature), strict=True))
    peers = [f for f in _callees(b) if f.signature is signature]
    if may_call and peers and b.chance(0.6):
        names = [parameter.forward(b, name) for parameter, name in own]
        target = _target(b, b.rng.choice(peers))
        observe_unused(b)
        opcodes = ["call", "tail call"] + ["musttail call"] * 2 * b.program.musttail
        result = _emit(b, b.rng.choice(opcodes), signature, target, names)
    else:
        result = None
        if signature.result:
            is_new = isinstance(signature.result, Aggregate) and b.chance(0.6)
            result = (b.compute if is_new else b.value)(signature.result)
        for parameter, name in own:
            parameter.leave(b, name)
        observe_unused(b)
    b.do(f"ret {result or 'void'}")


GROUP = Group(statements=[(5, _call_any)])
