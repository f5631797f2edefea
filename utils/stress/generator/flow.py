"""Control flow: a random graph, reducible or not, with its phis.

Blocks are numbered so that forward edges reach them all. Any block may also go back
to any earlier one but the entry, while a counter that each such block lowers is positive.
"""

from dataclasses import dataclass, field
from random import Random

from .aggregates import condition
from .builder import Builder
from .calls import emit_return
from .checksum import observe_unused
from .integers import some_integer
from .types import I32, PTR, Value, random_integer, signed

INITIAL_COUNTER = I32.splat(6)


@dataclass
class Block:
    index: int
    successors: list[int] = field(default_factory=list)  # The first goes forward.
    edges_in: int = 0
    dominators: set[int] = field(default_factory=set)  # Without itself.
    phis: list[Value] = field(default_factory=list)
    counter: Value = INITIAL_COUNTER  # Its value at the end of the block.
    counter_phi: Value | None = None
    incoming: dict[str, list[str]] = field(default_factory=dict)
    phi_line: int = 0
    scope: list[Value] = field(default_factory=list)  # At the end of the block.

    @property
    def label(self) -> str:
        return f"b{self.index}"


def _random_graph(rng: Random, count: int) -> list[Block]:
    blocks = [Block(index) for index in range(count)]
    for block in blocks[1:]:
        parent = rng.randrange(max(0, block.index - rng.choice((1, 3))), block.index)
        blocks[parent].successors.append(block.index)
    for block in blocks[:-1]:
        successors = block.successors
        if not successors and rng.random() < 0.25:
            continue  # It returns.
        while not successors or rng.random() < 0.3:
            successors.append(rng.randrange(block.index + 1, count))
        while block.index and rng.random() < 0.4:
            successors.append(rng.randint(1, block.index))
    for block in blocks:
        for successor in block.successors:
            blocks[successor].edges_in += 1
    _find_dominators(blocks)
    return blocks


def _find_dominators(blocks: list[Block]) -> None:
    for block in blocks[1:]:
        block.dominators = set(range(block.index))
    changed = True
    while changed:
        changed = False
        for block in blocks:
            passed = block.dominators | {block.index}
            for successor in (blocks[index] for index in block.successors):
                if not successor.dominators <= passed:
                    successor.dominators &= passed
                    changed = True


def _branch(b: Builder, targets: list[Block], may_loop: Value | None) -> str:
    taken = condition(b)
    if may_loop:
        taken = b.binary("and", taken, may_loop)
    if b.chance(0.3):
        inverse = b.binary("xor", taken, Value(taken.type, "true"))
        return f"br {inverse}, label %{targets[0].label}, label %{targets[1].label}"
    return f"br {taken}, label %{targets[1].label}, label %{targets[0].label}"


def _computed_goto(b: Builder, targets: list[Block], may_loop: Value | None) -> str:
    first, *others = (
        Value(PTR, f"blockaddress({b.function.name}, %{target.label})") for target in targets
    )
    chosen = first
    for other in others:
        chosen = b.select(condition(b), other, chosen)
    if may_loop:
        chosen = b.select(may_loop, chosen, first)
    return f"indirectbr {chosen}, [{', '.join(f'label %{t.label}' for t in targets)}]"


def _switch(b: Builder, targets: list[Block], may_loop: Value | None) -> str:
    """Switches on dense or sparse cases. Adds the edges that it makes to `targets`."""
    targets += b.rng.choices(targets, k=b.rng.choice((0, 0, 2, 5)))
    type_ = some_integer(b)
    if type_.bits < len(targets).bit_length() + 1:
        type_ = I32
    span = 1 << (len(targets) - 1).bit_length()
    # The bits under the mask pick a case; a high one must lead to the default.
    mask = span - 1 | (1 << b.rng.randrange(type_.bits) if b.chance(0.4) else 0)
    selector = b.binary("and", b.value(type_), type_.splat(signed(mask, type_.bits)))
    stride = 1 if b.chance(0.7) else random_integer(b.rng, type_.bits) | 1
    base = 0 if b.chance(0.4) else random_integer(b.rng, type_.bits)
    if stride != 1:
        selector = b.binary("mul", selector, type_.splat(stride))
    if base:
        selector = b.binary("add", selector, type_.splat(base))
    default, *cases = (
        type_.splat(signed(base + stride * step, type_.bits))
        for step in b.rng.sample(range(span), len(targets))
    )
    if may_loop:
        selector = b.select(may_loop, selector, default)
    arms = zip(cases, targets[1:], strict=True)
    table = " ".join(f"{case}, label %{target.label}" for case, target in arms)
    return f"switch {selector}, label %{targets[0].label} [ {table} ]"


def _phi_inputs(b: Builder, block: Block, target: Block) -> list[Value]:
    """Picks the inputs on one edge. A loop's phis often trade places."""
    in_scope = target is block or target.index in block.dominators
    inputs = []
    for phi in target.phis:
        peers = [p for p in target.phis if p.type == phi.type and p is not phi]
        swaps = in_scope and peers and b.chance(0.6)
        inputs.append(b.rng.choice(peers) if swaps else b.value(phi.type))
    return inputs


def _end_block(b: Builder, block: Block, blocks: list[Block]) -> None:
    targets = [blocks[index] for index in block.successors]
    may_loop = None
    if min(block.successors) <= block.index:
        block.counter = b.binary("add", block.counter, I32.splat(-1))
        may_loop = b.compare("sgt", block.counter, I32.splat(0))
    if len(targets) == 1:
        terminator = f"br label %{targets[0].label}"
    elif b.chance(0.04):
        terminator = _computed_goto(b, targets, may_loop)
    elif len(targets) == 2 and b.chance(0.85):
        terminator = _branch(b, targets, may_loop)
    else:
        terminator = _switch(b, targets, may_loop)
    inputs = {
        index: _phi_inputs(b, block, blocks[index]) for index in dict.fromkeys(block.successors)
    }
    observe_unused(b)
    b.do(terminator)
    for target in targets:
        pairs = list(zip(target.phis, inputs[target.index], strict=True))
        if target.counter_phi:
            pairs.append((target.counter_phi, block.counter))
        for phi, value in pairs:
            entry = f"[ {value.name}, %{b.label} ]"
            target.incoming.setdefault(f"{phi.name} = phi {phi.type}", []).append(entry)


def _plan_phis(b: Builder, blocks: list[Block]) -> None:
    has_loop = any(s <= block.index for block in blocks for s in block.successors)
    for block in blocks:
        if block.edges_in < 2:
            continue
        if has_loop:
            block.counter_phi = Value(I32, b.fresh("%counter"))
        type_ = b.program.some_type()
        for _ in range(b.rng.choice((0, 1, 2, 2, 3))):
            type_ = type_ if b.chance(0.6) else b.program.some_type()
            block.phis.append(Value(type_, b.fresh()))


def emit_body(b: Builder, block_count: int, statements: int) -> None:
    """Continues the open block with a graph that has up to `statements` in a block."""
    blocks = _random_graph(b.rng, block_count)
    _plan_phis(b, blocks)
    for block in blocks:
        if block.index:
            parent = blocks[max(block.dominators)]
            b.start_block(block.label)
            b.scope = list(parent.scope)
            block.counter = block.counter_phi or parent.counter
            block.phi_line = len(b.lines) - 1
            for phi in block.phis:
                b.offer(phi)
        b.run_statements(b.rng.randint(0, statements))
        if block.successors:
            _end_block(b, block, blocks)
        else:
            emit_return(b)
        block.scope = b.scope
    for block in blocks:
        for head, entries in block.incoming.items():
            b.lines[block.phi_line] += f"\n  {head} {', '.join(entries)}"
