"""Throws, catches and cleanups, with phis in their pads and pads that enter cycles.

lli cannot run WebAssembly's funclets. So each line that has one ends in `; host:` and the
code that stands in for it there, where a throw only sets @thrown. The graph is the same.
No exception leaves the statement that threw it.
"""

import re
from dataclasses import dataclass, field

from .aggregates import condition
from .builder import Builder, Group
from .checksum import observe_unused
from .types import I32, I64, PTR, Value

CPP, LONGJMP = 0, 1
MAX_DEPTH = 3
PERSONALITY = " personality ptr @__gxx_wasm_personality_v0"
LLC_FLAGS = ("-mattr=+exception-handling", "-exception-model=wasm", "-wasm-enable-eh")

# The lowest bit of a payload is its tag.
RUNTIME = """
@thrown = internal global i32 0
declare i32 @__gxx_wasm_personality_v0(...)

define internal { i64, i32 } @maybe.throw(i32 %choice, i64 %word) noinline {
  store i32 0, ptr @thrown
  %low = and i32 %choice, 65535
  %number = or i32 %low, 65536
  %payload = inttoptr i32 %number to ptr
  %way = and i32 %choice, 3
  switch i32 %way, label %return [ i32 0, label %cpp  i32 1, label %longjmp ]
cpp:
  call void @llvm.wasm.throw(i32 0, ptr %payload) ; host: store i32 %number, ptr @thrown
  br label %return
longjmp:
  call void @llvm.wasm.throw(i32 1, ptr %payload) ; host: store i32 %number, ptr @thrown
  br label %return
return:
  %first = insertvalue { i64, i32 } poison, i64 %word, 0
  %both = insertvalue { i64, i32 } %first, i32 %number, 1
  ret { i64, i32 } %both
}
"""


def complete(module: str) -> str:
    """Adds what the statements of this file need of their module."""
    return re.sub(r"(?m)^(define .*\)) \{$", rf"\1{PERSONALITY} {{", module) + RUNTIME


def for_host(module: str) -> str:
    return re.sub(r"(?m)^.*; host:", "", module.replace(PERSONALITY, ""))


@dataclass
class Merge:
    """A pad, or a block where paths join."""

    label: str
    phis: dict[str, tuple[Value, list[str]]] = field(default_factory=dict)
    line: int = 0


class Statement:
    """One outermost `try`. Its merges see the values from before it, and their own phis."""

    def __init__(self, b: Builder) -> None:
        observe_unused(b)
        self.b, self.scope = b, list(b.scope)
        self.merges: list[Merge] = []

    def emit(self) -> None:
        self.try_catch(LONGJMP, None, 0)
        for merge in self.merges:
            for phi, inputs in merge.phis.values():
                self.b.lines[merge.line] += f"\n  {phi.name} = phi {phi.type} {', '.join(inputs)}"

    def new_merge(self) -> Merge:
        b, merge = self.b, Merge(self.b.fresh("merge"))
        for _ in range(b.rng.choice((0, 0, 1, 2))):
            phi = Value(b.program.some_type(), b.fresh())
            merge.phis[phi.name] = (phi, [])
        self.merges.append(merge)
        return merge

    def start(self, merge: Merge) -> None:
        self.b.start_block(merge.label)
        merge.line = len(self.b.lines) - 1
        self.b.scope, self.b.unused = list(self.scope), []
        for phi, _ in merge.phis.values():
            self.b.offer(phi)

    def add_edge(self, merge: Merge, *, may_compute: bool = True) -> None:
        b = self.b
        for phi, inputs in merge.phis.values():
            known = [value for value in b.scope if value.type.text == phi.type.text]
            if may_compute:
                value = b.value(phi.type)
            else:
                value = b.rng.choice(known[-3:]) if known else b.constant(phi.type)
            inputs.append(f"[ {value.name}, %{b.label} ]")

    def leave(self, target: Merge, terminator: str, host: str) -> None:
        observe_unused(self.b)
        self.add_edge(target)
        self.b.do(f"{terminator} ; host: {host}")

    def jump(self, target: Merge) -> None:
        self.leave(target, f"br label %{target.label}", f"br label %{target.label}")

    def maybe_throw(self, pad: Merge) -> None:
        b = self.b
        choice = b.binary("add", b.value(I32), I32.splat(b.rng.randrange(4)))
        call = f"{{ i64, i32 }} @maybe.throw({choice}, {b.value(I64)})"
        self.add_edge(pad)
        result, after = b.fresh(), b.fresh("after")
        b.do(
            f"{result} = invoke {call} to label %{after} unwind label %{pad.label}"
            f" ; host: {result} = call {call} {result}.t = load i32, ptr @thrown"
            f" switch i32 {result}.t, label %{pad.label} [ i32 0, label %{after} ]"
        )
        b.start_block(after)
        for index, type_ in enumerate((I64, I32)):
            b.offer(b.op(type_, f"extractvalue {{ i64, i32 }} {result}, {index}"))

    def plain_code(self) -> None:
        for _ in range(self.b.rng.choice((0, 0, 1, 2))):
            if (statement := self.b.program.statements.pick()) is not _try:
                statement(self.b)

    def body(self, pad: Merge, depth: int) -> list[Merge]:
        """Emits code that unwinds to `pad`. Returns the pads that other code could share."""
        pads = [pad]
        for _ in range(self.b.rng.choice((1, 1, 2, 3))):
            self.plain_code()
            way = self.b.rng.random() * (1 + depth)
            if depth < MAX_DEPTH and way < 0.4:
                pads += self.try_catch(CPP, pad, depth + 1)
            elif depth < MAX_DEPTH and way < 0.8:
                pads += self.try_cleanup(pad, depth + 1)
            else:
                self.maybe_throw(pad)
        return pads

    def try_cleanup(self, outer: Merge, depth: int) -> list[Merge]:
        b, pad, join, token = self.b, self.new_merge(), self.new_merge(), self.b.fresh()
        pads = self.body(pad, depth)
        self.jump(join)
        self.start(pad)
        b.do(f"{token} = cleanuppad within none [] ; host: {token} = load i32, ptr @thrown")
        if b.chance(0.3):
            self.body(outer, depth + 1)
        self.plain_code()
        host = f"store i32 {token}, ptr @thrown br label %{outer.label}"
        self.leave(outer, f"cleanupret from {token} unwind label %{outer.label}", host)
        self.start(join)
        return pads

    def try_catch(self, tag: int, outer: Merge | None, depth: int) -> list[Merge]:
        pad, join = self.new_merge(), self.new_merge()
        pads = self.body(pad, depth) if tag == CPP else self.try_catch(CPP, pad, depth)
        self.jump(join)
        token = self.open_catch(pad, tag, outer)
        # Nothing would catch a C++ exception from the outermost handler.
        if outer and depth and self.b.chance(0.5):
            self.maybe_rethrow(token, outer, depth)
        self.plain_code()
        after = self.b.fresh("caught")
        self.b.do(f"catchret from {token} to label %{after} ; host: br label %{after}")
        self.b.start_block(after)
        if self.b.chance(0.3):
            self.maybe_retry(self.b.rng.choice(pads), join)
        self.jump(join)
        self.start(join)
        return pads

    def open_catch(self, pad: Merge, tag: int, outer: Merge | None) -> str:
        b = self.b
        switch, token, handler = b.fresh(), b.fresh(), b.fresh("handler")
        self.start(pad)
        unwind, host = "to caller", f"br label %{handler}"
        if outer:
            self.add_edge(outer, may_compute=False)
            unwind = f"label %{outer.label}"
            host = (
                f"{switch} = load i32, ptr @thrown {switch}.t = trunc i32 {switch} to i1"
                f" br i1 {switch}.t, {unwind}, label %{handler}"
            )
        b.do(
            f"{switch} = catchswitch within none [label %{handler}] unwind {unwind} ; host: {host}"
        )
        b.start_block(handler)
        b.do(
            f"{token} = catchpad within {switch} [ptr null] ; host: {token} = load i32, ptr @thrown"
        )
        payload = Value(PTR, b.fresh())
        catch = f"get.exception(token {token})" if tag == CPP else f"catch(i32 {tag})"
        b.do(
            f"{payload.name} = call ptr @llvm.wasm.{catch}"
            f" ; host: {payload.name} = inttoptr i32 {token} to ptr"
        )
        b.offer(b.cast("ptrtoint", payload, I32))
        return token

    def fork(self, taken: Value) -> str:
        """Continues where `taken` holds, and returns the label of the other way."""
        b, yes, no = self.b, self.b.fresh("yes"), self.b.fresh("no")
        observe_unused(b)
        b.do(f"br {taken}, label %{yes}, label %{no}")
        b.start_block(yes)
        return no

    def maybe_rethrow(self, token: str, outer: Merge, depth: int) -> None:
        b = self.b
        if b.chance(0.4):
            self.body(outer, depth + 1)
        keep, dead = self.fork(condition(b)), b.fresh("dead")
        scope = list(b.scope)
        self.leave(
            outer,
            f'invoke void @llvm.wasm.rethrow() [ "funclet"(token {token}) ]'
            f" to label %{dead} unwind label %{outer.label}",
            f"store i32 {token}, ptr @thrown br label %{outer.label}",
        )
        b.start_block(dead)
        b.do("unreachable")
        b.start_block(keep)
        b.scope, b.unused = scope, []

    def maybe_retry(self, pad: Merge, join: Merge) -> None:
        """Unwinds to an earlier pad while there is fuel."""
        b = self.b
        fuel = b.op(I32, "load i32, ptr @fuel")
        spent = self.fork(b.compare("ne", fuel, I32.splat(0)))
        scope = list(b.scope)
        b.do(f"store {b.binary('add', fuel, I32.splat(-1))}, ptr @fuel")
        self.maybe_throw(pad)
        self.jump(join)
        b.start_block(spent)
        b.scope, b.unused = scope, []


def _try(b: Builder) -> None:
    if not b.is_leaf:
        Statement(b).emit()


GROUP = Group(statements=[(3, _try)])
