/// \file
/// A plugin cannot add intrinsics, so IR lowering marks catches, throws and
/// unwind edges with calls to reserved names, and CallLowering translates them.

#ifndef STACKVM_MARKERS_MARKERS_H
#define STACKVM_MARKERS_MARKERS_H

#include "llvm/IR/Instructions.h"

namespace llvm::StackVM {

enum class Marker : uint8_t {
  /// `i1 ()`: the condition of a branch that stands for an unwind edge of the
  /// call before it. The pad is the branch's first target.
  Unwinds,
  /// `void (i32 tag, ptr payload)`
  Throw,
  /// `ptr (i32 tag)`, `i32 ()` and `void (i32)`, in the legacy encoding. The
  /// second's result is only a handle for the third: IR has no `exnref`.
  Catch,
  CatchAll,
  Rethrow,
  /// The same three with `try_table`.
  Caught,
  CaughtAll,
  ThrowRef,
};

inline constexpr StringLiteral MarkerNames[] = {
    "llvm.stackvm.unwinds",    "llvm.stackvm.throw",    "llvm.stackvm.catch",
    "llvm.stackvm.catch_all",  "llvm.stackvm.rethrow",  "llvm.stackvm.caught",
    "llvm.stackvm.caught_all", "llvm.stackvm.throw_ref"};

inline std::optional<Marker> markerOf(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isIntrinsic())
    return std::nullopt;
  const StringLiteral *Name = find(MarkerNames, Callee->getName());
  if (Name == std::end(MarkerNames))
    return std::nullopt;
  return static_cast<Marker>(Name - std::begin(MarkerNames));
}

/// The pad, if \p BB ends with the branch for an unwind edge. Control leaves at
/// the call, so no effect and no other call may be put before that branch.
inline const BasicBlock *padOf(const BasicBlock &BB) {
  const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  return Branch && Branch->isConditional() &&
                 markerOf(*Branch->getCondition()) == Marker::Unwinds
             ? Branch->getSuccessor(0)
             : nullptr;
}

} // namespace llvm::StackVM

#endif
