/// \file
/// The values that need locals, as plain data. Every block, get, set and tee
/// has a position in one order, in which a block comes after its dominators.

#ifndef STACKVM_STACK_LOCALPROBLEM_H
#define STACKVM_STACK_LOCALPROBLEM_H

#include "Support/FlowGraph.h"
#include "Support/RangeSet.h"
#include <vector>

namespace llvm::StackVM {

struct LocalProblem {
  struct Value {
    enum Origin : uint8_t {
      /// The first values are the parameters, at position 0.
      Parameter,
      /// Written by a set or a tee.
      Written,
      /// Written on the edges into its block.
      Phi,
      /// Never written, so that it reads as zero.
      Undefined,
      /// These need no local: they are only inputs of phis.
      Constant,
      ZeroConstant,
    };
    Origin Kind;
    unsigned Type;
    unsigned Block = 0, Position = 0;
  };

  struct Read {
    unsigned Value, Block, Position;
  };

  /// Phi takes Source when control comes From.
  struct Input {
    unsigned Phi, Source, From;
  };

  /// By block. The last position of each is kept for copies before its branch.
  Table<Range> Blocks;
  Table<Value> Values;
  Table<Read> Reads;
  Table<Input> Inputs;

  bool isConstant(unsigned V) const {
    return Values[V].Kind >= Value::Constant;
  }
};

/// The positions at which each value's local holds what a read may need.
std::vector<RangeSet> findLiveRanges(const LocalProblem &Problem,
                                     const FlowGraph &Graph);

} // namespace llvm::StackVM

#endif
