/// \file
/// What exceptions add to the structuring of control. The steps of a plan
/// still name constructs by number, and not by depth.

#ifndef STACKVM_CONTROL_EXCEPTIONS_EXCEPTIONS_H
#define STACKVM_CONTROL_EXCEPTIONS_EXCEPTIONS_H

#include "Control/DispatchPlan.h"
#include "Control/Nesting.h"

namespace llvm::StackVM {

// LegacyTry.cpp

/// Moves the nodes that come after a pad out of its `try`. Expects an order in
/// which loops are contiguous.
void shortenTries(Nesting &Plan, const FlowGraph &Graph,
                  const Handlers &Exceptions);

/// Wraps what would unwind to the wrong handler in `try` and `delegate`.
Table<StructureStep> addDelegates(ArrayRef<StructureStep> Steps,
                                  const Handlers &Exceptions);

// TryTable.cpp

/// Wraps what unwinds to a pad in a `try_table`.
Table<StructureStep> addTryTables(ArrayRef<StructureStep> Steps,
                                  const Handlers &Exceptions);

// CopyPads.cpp

/// Copies the pads that are entries of the cycles of \p Dispatches, or of loops
/// if there are none. Returns false if no pad is an entry. The copies may lead
/// to entries that need copies in turn.
bool copyPadsThatEnterCycles(MachineFunction &MF, const FlowGraph &Graph,
                             const Handlers &Exceptions,
                             ArrayRef<Dispatch> Dispatches);

/// Whether each legacy `rethrow` can only be reached through its pad.
bool padsDominateRethrows(const FlowGraph &Graph, const Handlers &Exceptions);

} // namespace llvm::StackVM

#endif
