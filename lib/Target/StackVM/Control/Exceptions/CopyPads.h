/// \file
/// An unwind edge can neither go backwards nor pass a dispatch. So where a pad
/// is an entry of a cycle, the edges from outside get a copy of it.

#ifndef STACKVM_CONTROL_EXCEPTIONS_COPYPADS_H
#define STACKVM_CONTROL_EXCEPTIONS_COPYPADS_H

#include "Control/DispatchPlan.h"
#include "Control/Exceptions/Handlers.h"

namespace llvm::StackVM {

/// Makes those copies for the cycles of \p Dispatches, or for the loops if
/// there are none. Returns false if no pad is an entry. The copies may lead to
/// entries that need copies in turn.
bool copyPadsThatEnterCycles(MachineFunction &MF, const FlowGraph &Graph,
                             const Handlers &Exceptions,
                             ArrayRef<Dispatch> Dispatches);

/// Whether each legacy `rethrow` can only be reached through its pad.
bool padsDominateRethrows(const FlowGraph &Graph, const Handlers &Exceptions);

} // namespace llvm::StackVM

#endif
