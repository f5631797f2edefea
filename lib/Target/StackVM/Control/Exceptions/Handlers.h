/// \file
/// What the plans must know of a function's exceptions, as plain data.

#ifndef STACKVM_CONTROL_EXCEPTIONS_HANDLERS_H
#define STACKVM_CONTROL_EXCEPTIONS_HANDLERS_H

#include "Support/FlowGraph.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

/// A node names only the first pad that sees its exception, and each pad names
/// the next. Machine/Unwinding.h has the same facts as edges of the MIR.
struct Handlers {
  struct Node {
    bool IsPad = false;
    /// Whether a pad starts with a value on the stack.
    bool ReceivesValue = false;
    /// What a pad catches, or None for all.
    unsigned Tag = None;
    /// Whether an exception can come from its code.
    bool Unwinds = false;
    /// The pad that must see that exception first, or to which a pad passes
    /// other tags. None is the caller.
    unsigned Pad = None;
    /// The pad whose exception it throws again with the legacy `rethrow`.
    unsigned Rethrown = None;
  };

  /// Empty if the function has no pad.
  SmallVector<Node, 0> Nodes;
  bool IsLegacy = false;

  bool empty() const { return Nodes.empty(); }
  bool isPad(unsigned N) const { return !empty() && Nodes[N].IsPad; }
  /// Whether the nodes that \p N dominates must lie inside its `catch_all`.
  bool isRethrown(unsigned N) const {
    return IsLegacy && Nodes[N].IsPad && Nodes[N].Tag == None;
  }
};

/// Numbers the blocks of \p MF in order, and reads their exceptions.
Handlers handlersOf(MachineFunction &MF);

/// The graph of \p MF, with one more edge from each pad to the one that it
/// passes other tags to, which must be written around it. A pad comes as early
/// in the reverse postorder as it can.
FlowGraph controlGraphOf(MachineFunction &MF, const Handlers &Exceptions);

} // namespace llvm::StackVM

#endif
