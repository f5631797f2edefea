#include "IR/Exceptions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::lowerExceptions(Module &M, const StackVMSubtarget &,
                              TargetMachine &) {
  // With no exception model, nothing is ever thrown.
  for (Function &F : M)
    if (F.hasPersonalityFn())
      for (BasicBlock &BB : F)
        if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
          changeToCall(Invoke);
}
