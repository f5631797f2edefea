#include "IR/Optimize/MultiValue/MultiValue.h"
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
  if (!IsEnabled || TM.getOptLevel() == CodeGenOptLevel::None)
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
