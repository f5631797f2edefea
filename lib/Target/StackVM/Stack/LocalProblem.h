/// \file
/// The values that need locals, as plain data. Every block, get, set and tee
/// has a position in one order, in which a block comes after its dominators.

#ifndef STACKVM_STACK_LOCALPROBLEM_H
#define STACKVM_STACK_LOCALPROBLEM_H

#include "Support/FlowGraph.h"
#include "Support/RangeSet.h"
#include "llvm/ADT/DenseSet.h"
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
    /// Whether it has its local to itself.
    bool IsKept = false;
  };

  struct Read {
    unsigned Value, Block, Position;
  };

  /// Phi takes Source when control comes From.
  struct Input {
    unsigned Phi, Source, From;
  };

  /// An unwind edge cannot have copies of its own, so a pad's phi is written
  /// before the call, at Position. Nothing else uses that phi's local then.
  struct UnwindInput : Input {
    unsigned Position;
  };

  /// The copy that a pad makes of such a phi, for its users.
  struct Handover {
    unsigned Phi, Copy;
  };

  /// By block. The last position of each is kept for copies before its branch.
  Table<Range> Blocks;
  Table<Value> Values;
  Table<Read> Reads;
  Table<Input> Inputs;
  SmallVector<UnwindInput, 0> UnwindInputs;
  SmallVector<Handover, 0> Handovers;
  /// The blocks that only unwind edges reach.
  SmallDenseSet<unsigned, 4> Pads;

  bool isConstant(unsigned V) const {
    return Values[V].Kind >= Value::Constant;
  }
};

/// The positions at which each value's local holds what a read may need.
std::vector<RangeSet> findLiveRanges(const LocalProblem &Problem,
                                     const FlowGraph &Graph);

} // namespace llvm::StackVM

#endif
