/// \file
/// Finds the functions whose type may change, and says why others' may not.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_CANDIDATES_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_CANDIDATES_H

#include "Machine/Subtarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace llvm::StackVM::MultiValue {

/// The name that selects the remarks.
constexpr char PassName[] = "stackvm-multivalue";

/// The most values that one struct becomes. Beyond it they are no faster than
/// memory: see docs/internals/multi-value.md.
constexpr unsigned MaxValues = 12;

/// A call that replaces its caller, and the return that stands after it.
struct TailCall {
  CallInst *Call;
  ReturnInst *Return;
};

struct Candidate {
  const StackVMSubtarget *ST = nullptr;
  /// Every use of the function.
  SmallVector<CallBase *, 4> Calls;
  /// The tail calls that it makes.
  SmallVector<TailCall, 0> TailCalls;
  /// Whether its return value goes from memory to the operand stack.
  bool ReturnsOnStack = false;
  /// Whether it is at either end of a guaranteed tail call, which leaves no
  /// room for loads and stores after it.
  bool KeepsParameters = false;
};

using Candidates = MapVector<Function *, Candidate>;

Candidates findCandidates(Module &M, const TargetMachine &TM);

/// Whether the function leaves its result where \p Param points.
bool isResultPointer(const Argument &Param);

/// How many WebAssembly values carry one of type \p T.
unsigned countValues(Type *T, const DataLayout &DL, const StackVMSubtarget &ST);

/// Says that \p Param, or else the result of \p F, stays in memory.
void remarkMissed(const Function &F, const Argument *Param, StringRef Reason);

} // namespace llvm::StackVM::MultiValue

#endif
