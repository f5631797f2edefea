/// \file
/// The parts of the structure that depend on the encoding of exceptions. The
/// steps here still name constructs by number, and not by depth.

#ifndef STACKVM_CONTROL_EXCEPTIONS_ENCODINGS_H
#define STACKVM_CONTROL_EXCEPTIONS_ENCODINGS_H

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

} // namespace llvm::StackVM

#endif
