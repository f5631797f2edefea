/// \file
/// Orders a block so that values are produced just as their users want them on
/// the stack.

#ifndef STACKVM_STACK_SCHEDULEPLAN_H
#define STACKVM_STACK_SCHEDULEPLAN_H

#include "Stack/Dataflow.h"

namespace llvm::StackVM {

struct SchedulePlan {
  /// The operations, in their new order.
  Table<unsigned> Order;
  /// The operations whose two operands change places.
  SmallVector<unsigned, 8> Swapped;
};

/// The last \p NumTerminators operations of \p Block stay last.
SchedulePlan planSchedule(const Dataflow &Block, unsigned NumTerminators);

} // namespace llvm::StackVM

#endif
