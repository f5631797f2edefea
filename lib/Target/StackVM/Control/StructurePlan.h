/// \file
/// Turns a reducible graph into nested `block`, `loop` and `if`. The plan is a
/// list of steps on plain data, which Structure.cpp applies to the MIR.
/// StructurePlan.cpp explains the method.

#ifndef STACKVM_CONTROL_STRUCTUREPLAN_H
#define STACKVM_CONTROL_STRUCTUREPLAN_H

#include "Control/Exceptions/Handlers.h"
#include "llvm/ADT/STLExtras.h"

namespace llvm::StackVM {

/// What the plan must know of a node.
struct NodeShape {
  enum Ending : uint8_t {
    /// Goes to Taken.
    Jump,
    /// Goes to Taken or to NotTaken.
    Branch,
    /// Goes to one of its successors.
    Table,
    /// Returns nothing, which running into the function's end also does.
    Return,
    /// Leaves the function in any other way.
    Leave,
  };
  Ending End;
  unsigned Taken = None, NotTaken = None;
  /// The bytes that negating the condition adds: -1, 0 or 1.
  int NegationCost = 0;
  /// Whether it is nothing but its ending.
  bool IsEmpty = false;
  /// Whether it would keep engines from unrolling a loop that it lay in.
  bool IsHeavy = false;

  /// Whether running into the function's end does all that it does.
  bool isExit() const { return IsEmpty && End == Return; }
};

/// One item of the function's body, which is the steps in their order.
struct StructureStep {
  enum Kind : uint8_t {
    Block,
    Loop,
    If,
    Else,
    EndBlock,
    EndLoop,
    EndIf,
    /// The instructions of the node Operand, without its ending.
    Code,
    /// The node's condition is negated for the If or BrIf that follows.
    Negate,
    /// These go to the construct at the depth Operand.
    Br,
    BrIf,
    /// One for each successor of a Table, in order: the depth Operand leads
    /// there.
    TableTarget,
    Return,

    /// The legacy encoding of exceptions. A `try` has a Catch, which the code
    /// of its pad follows, or it ends with a Delegate.
    Try,
    Catch,
    EndTry,
    /// These name the construct at the depth Operand. Rethrow is the ending of
    /// the node before it.
    Delegate,
    Rethrow,

    /// The standard encoding. Each Clause belongs to the next TryTable, and
    /// leads to its pad through the block at the depth Operand.
    Clause,
    TryTable,
    EndTryTable,
    Unreachable,
  };
  Kind Action;
  unsigned Operand = None;
  /// For a Clause, and for the construct that a pad follows.
  unsigned Pad = None;
  /// For a Try or TryTable that ends right before an If: the condition is
  /// computed inside it, so it has an i32 as its result.
  bool YieldsCondition = false;

  bool opens() const {
    return is_contained({Block, Loop, If, Try, TryTable}, Action);
  }
  bool closes() const {
    return is_contained(
        {EndBlock, EndLoop, EndIf, EndTry, Delegate, EndTryTable}, Action);
  }
  bool namesConstruct() const {
    return is_contained({Br, BrIf, TableTarget, Delegate, Rethrow, Clause},
                        Action);
  }
};

/// The steps hold the code of every node, but for the empty ones that return.
Table<StructureStep> planStructure(const FlowGraph &Graph,
                                   ArrayRef<NodeShape> Shapes,
                                   const Handlers &Exceptions = {});

} // namespace llvm::StackVM

#endif
