/// \file
/// Has functions whose callers are all known exchange small structs as values.
///
/// Expects an admitted module whose calls are as the optimiser left them, and
/// whose hooks are inserted. Leaves new types only on functions that no other
/// object can see.
///
///   void @f(ptr sret(%R) %out)           {i32, double} @f()
///     store i32 %a, ptr %out        =>     ret {%a, %b}
///     store double %b, ptr %out.8
///
/// Candidates.h finds the functions that may change, and Plan.h the structs
/// that leave memory. The steps of Boundary.h then carry that out.

#include "IR/IR.h"
#include "IR/Optimize/MultiValue/Boundary.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

static cl::opt<bool> IsEnabled(
    "stackvm-internal-multivalue", cl::init(true),
    cl::desc("Pass and return small structs as values where every caller of a "
             "function is known"));

void StackVM::returnMultipleValues(Module &M, TargetMachine &TM) {
  if (!IsEnabled)
    return;
  Candidates Functions = findCandidates(M, TM);
  if (Functions.empty())
    return;

  Plan Objects = planObjects(M, Functions);
  Boundaries All(M.getContext());
  expandCopies(Objects, All.Builder);
  openBoundaries(Functions, Objects, All);
  promoteObjects(Objects, All.Builder);
  closeIdleChannels(All);
  rewriteSignatures(All);
}
