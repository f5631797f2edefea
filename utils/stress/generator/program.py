"""Puts programs together, and batches of them into a module."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from . import (
    aggregates,
    calls,
    exceptions,
    floats,
    flow,
    idioms,
    integers,
    memory,
    structs,
    vectors,
)
from .builder import Builder, Function, Program, Signature
from .checksum import observe_unused
from .types import I32

CORE_GROUPS = (
    integers.GROUP,
    floats.GROUP,
    aggregates.GROUP,
    memory.GROUP,
    calls.GROUP,
    idioms.GROUP,
)
OPTIONAL_GROUPS = {
    "vectors": vectors.GROUP,
    "structs": structs.GROUP,
    "exceptions": exceptions.GROUP,
}


def generate_module(seeds: Sequence[int], features: Iterable[str], musttail: bool) -> str:
    """Returns a module that prints one line for each seed's program."""
    groups = [*CORE_GROUPS, *(OPTIONAL_GROUPS[name] for name in sorted(set(features)))]
    programs = [Program(seed, groups, musttail) for seed in seeds]
    runs = "".join(f"  call void @run(ptr {program.name})\n" for program in programs)
    module = "\n".join(
        [
            *map(_program_text, programs),
            Path(__file__).with_name("runtime.ll").read_text(encoding="utf-8"),
            f"define i32 @main() {{\n{runs}  ret i32 0\n}}\n",
        ]
    )
    return exceptions.complete(module) if exceptions.GROUP in groups else module


def _program_text(program: Program) -> str:
    rng = program.rng
    memory.add_globals(program)
    root = Function(program.name, Signature([], None), "", guarded=False)
    program.functions.append(root)
    signature = calls.random_signature(program)
    for index in range(rng.choice((1, 2, 2, 3))):
        if index and program.chance(0.5):
            signature = calls.random_signature(program)
        name, linkage = f"{program.name}.f{index}", rng.choice(("", "internal "))
        program.functions.append(Function(name, signature, linkage, program.chance(0.25)))
    bodies = [_root(program, root)]
    bodies += [_function(program, function) for function in program.functions[1:]]
    return "\n".join([*program.globals, "", *bodies])


def _root(program: Program, function: Function) -> str:
    """Calls every function, so that none is compiled without being run."""
    b = Builder(program, function, is_leaf=False)
    for slot in program.slots:
        b.scope.append(b.op(slot.type, f"load volatile {slot.type}, ptr {slot.name}"))
    for callee in program.functions[1:]:
        calls.call(b, callee)
    observe_unused(b)
    memory.observe_globals(b)
    b.do("ret void")
    return _definition(b)


def _function(program: Program, function: Function) -> str:
    b = Builder(program, function, is_leaf=program.chance(0.2))
    signature = function.signature
    names = calls.parameter_names(signature)
    for parameter, name in zip(signature.parameters, names, strict=True):
        parameter.enter(b, name)
    if function.guarded:
        _burn_fuel(b)
    memory.add_frame(b)
    # Most functions are small, which keeps failures readable and runs quick.
    shapes = ((1, 5), (3, 2), (5, 1), (8, 1), (20, 1), (1, 30))
    blocks, statements = b.rng.choices(shapes, (40, 28, 20, 9, 1.5, 1.5))[0]
    flow.emit_body(b, blocks, statements)
    return _definition(b)


def _burn_fuel(b: Builder) -> None:
    """Returns at once, with no call, when the program's fuel is spent."""
    fuel = b.op(I32, "load i32, ptr @fuel")
    b.do(f"br {b.compare('eq', fuel, I32.splat(0))}, label %spent, label %body")
    scope, unused = list(b.scope), list(b.unused)
    b.start_block("spent")
    b.unused.clear()
    calls.emit_return(b, may_call=False)
    b.start_block("body")
    b.scope, b.unused = scope, unused
    b.do(f"store {b.binary('add', fuel, I32.splat(-1))}, ptr @fuel")


def _definition(b: Builder) -> str:
    function, signature = b.function, b.function.signature
    parameters = calls.parameter_list(signature, calls.parameter_names(signature))
    head = f"define {function.linkage}{signature.head} {function.name}({parameters}) {{"
    return "\n".join([head, "entry:", *b.allocas, *b.lines, "}", ""])
