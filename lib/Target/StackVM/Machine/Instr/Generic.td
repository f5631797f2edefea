// StackVM's own generic instructions, which pass through the four stages of
// GlobalISel beside LLVM's.
//
// An LLT does not tell an integer from a float, so the first four end in a
// symbol that spells the types of their defs and arguments, as `&iF.I`: see
// spellTypes() in Machine/ValueTypes.h.

class VariadicGeneric : GenericInstruction {
  let Namespace = "StackVM";
  let OutOperandList = (outs);
  let InOperandList = (ins variable_ops);
  let hasSideEffects = true;
}

// %parameters... = G_STACKVM_ARGS &types
def G_STACKVM_ARGS : VariadicGeneric;

// %results... = G_STACKVM_CALL callee, %arguments..., &types
let isCall = true in def G_STACKVM_CALL : VariadicGeneric;

let isTerminator = true, isBarrier = true in {
  // G_STACKVM_TAIL_CALL callee, %arguments..., &types
  let isCall = true, isReturn = true in def G_STACKVM_TAIL_CALL : VariadicGeneric;

  // G_STACKVM_RETURN %results..., &types
  let isReturn = true in def G_STACKVM_RETURN : VariadicGeneric;

  // G_STACKVM_BR_TABLE %index, targets..., default
  let isBranch = true in def G_STACKVM_BR_TABLE : VariadicGeneric;
}
