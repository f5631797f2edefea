/// \file
/// Estimates what taking an object out of memory saves, in bytes of code.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_COST_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_COST_H

#include "IR/Optimize/MultiValue/Plan.h"

namespace llvm::StackVM::MultiValue {

/// A balance for each parameter, which falls as its callers' objects turn
/// out to stay in memory. It never rises, so their order does not matter.
class Savings {
public:
  /// Starts from the objects that \p P has leave memory.
  explicit Savings(const Plan &P);

  /// Whether \p O is better off as values.
  bool isWorthIt(const Object &O) const;

  /// Has the caller at \p H load and store around the call.
  void chargeMemory(const Handover &H);

private:
  struct Balance {
    int Saved = 0;
    /// The calls from functions that return values themselves.
    unsigned NestedCalls = 0;
    /// Those that store the results, or pack them.
    unsigned CostlyCalls = 0;
  };

  DenseMap<const Object *, Balance> Balances;
  /// What each call adds to its callee's balance.
  DenseMap<const Handover *, Balance> Shares;
};

} // namespace llvm::StackVM::MultiValue

#endif
