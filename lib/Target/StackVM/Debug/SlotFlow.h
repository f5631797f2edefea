/// \file
/// What each slot is sure to hold when a block begins, on plain data.

#ifndef STACKVM_DEBUG_SLOTFLOW_H
#define STACKVM_DEBUG_SLOTFLOW_H

#include "Support/FlowGraph.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace llvm::StackVM {

/// A slot and its content, which is None if that is unknown.
using Binding = std::pair<unsigned, unsigned>;
using Bindings = SmallVector<Binding, 0>;

struct SlotWrites {
  /// In the order in which they happen.
  Bindings Writes;
  /// How many of them have happened whenever the block throws.
  unsigned NumBeforeThrow = 0;
  /// Whether the block is entered by throwing.
  bool IsPad = false;
};

/// No block starts with more, which keeps time and memory linear.
constexpr unsigned MaxBindings = 512;

/// By block, the bindings on which all paths agree, in order of slot. Those
/// that do not \p Matter to a block are forgotten there.
std::vector<Bindings>
findEntryBindings(const FlowGraph &Graph, ArrayRef<SlotWrites> Blocks,
                  function_ref<bool(unsigned Slot, unsigned Block)> Matter);

} // namespace llvm::StackVM

#endif
