/// \file
/// One block as plain data: operations, the values that they produce, and the
/// operands through which they take them.

#ifndef STACKVM_STACK_DATAFLOW_H
#define STACKVM_STACK_DATAFLOW_H

#include "Support/Effect.h"
#include "Support/FlowGraph.h"
#include "llvm/ADT/Sequence.h"

namespace llvm::StackVM {

struct Dataflow {
  struct Operation {
    unsigned FirstOperand, NumOperands = 0;
    unsigned FirstResult, NumResults = 0;
    Effect Effects;
    /// Whether its two operands may change places.
    bool Commutes = false;

    auto operands() const {
      return seq(FirstOperand, FirstOperand + NumOperands);
    }
    auto results() const { return seq(FirstResult, FirstResult + NumResults); }
  };

  struct Value {
    unsigned Producer;
    /// How many operands of this block take it.
    unsigned NumUses = 0;
    /// Whether a phi or another block needs it too.
    bool Escapes = false;
    bool FeedsPhi = false;
  };

  Table<Operation> Operations;
  Table<Value> Values;
  /// The value of each operand, or None if the block does not produce it.
  Table<unsigned> Operands;

  /// The operation at which control may leave for a pad, or None.
  unsigned UnwindsAt = None;

  /// Starts an operation, to which the next two functions add.
  Operation &addOperation(Effect Effects) {
    return Operations.emplace_back(
        Operation{.FirstOperand = static_cast<unsigned>(Operands.size()),
                  .FirstResult = static_cast<unsigned>(Values.size()),
                  .Effects = Effects});
  }
  void addOperand(unsigned V) {
    Operands.push_back(V);
    ++Operations.back().NumOperands;
    if (V != None)
      ++Values[V].NumUses;
  }
  Value &addResult() {
    ++Operations.back().NumResults;
    return Values.emplace_back(
        Value{static_cast<unsigned>(Operations.size() - 1)});
  }

  void clear() {
    Operations.clear();
    Values.clear();
    Operands.clear();
    UnwindsAt = None;
  }
};

} // namespace llvm::StackVM

#endif
