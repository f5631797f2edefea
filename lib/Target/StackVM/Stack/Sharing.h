/// \file
/// Packs live ranges into as few locals as it readily can. Sharing.cpp explains
/// how.

#ifndef STACKVM_STACK_SHARING_H
#define STACKVM_STACK_SHARING_H

#include "Support/FlowGraph.h"
#include "Support/RangeSet.h"

namespace llvm::StackVM {

/// What wants a local for some positions.
struct Tenant {
  RangeSet Live;
  unsigned Type, NumReads = 0;
  /// Given for a parameter, and chosen for the others.
  unsigned Local = None;
};

/// Gives each of \p Tenants a local that no other has at the same position, and
/// returns how many locals there are. A range that ends after \p NumPositions
/// lasts to the function's end.
unsigned shareLocals(MutableArrayRef<Tenant> Tenants, unsigned NumParams,
                     unsigned NumPositions);

} // namespace llvm::StackVM

#endif
