/// \file
/// Has a branch on `a && b` or `a || b` test its operands one by one, which
/// engines do without ever making a 0 or a 1.
///
/// The IRTranslator splits such a branch, but only if the operands are computed
/// in its block. So an operand from elsewhere gets a test there, which costs
/// nothing. Expects and leaves plain IR.
///
///   %both = and i1 %earlier, %c           %here = icmp ne i1 %earlier, false
///   br i1 %both, ...                =>    %both = and i1 %here, %c
///                                         br i1 %both, ...

#include "IR/IR.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static void bringOperandsNear(BranchInst &Branch) {
  SmallVector<Value *, 8> Work = {Branch.getCondition()};
  while (!Work.empty()) {
    auto *Logic = dyn_cast<Instruction>(Work.pop_back_val());
    if (!Logic || Logic->getParent() != Branch.getParent() ||
        !match(Logic, m_OneUse(m_LogicalOp())))
      continue;
    for (Use &Operand : Logic->operands()) {
      const auto *Def = dyn_cast<Instruction>(Operand);
      if (Def && Def->getParent() == Branch.getParent())
        Work.push_back(Operand);
      else if (!isa<Constant>(Operand))
        Operand = IRBuilder<>(Logic).CreateIsNotNull(Operand);
    }
  }
}

void StackVM::splitConditions(Module &M, TargetMachine &) {
  for (Function &F : M)
    if (!F.hasOptNone())
      for (BasicBlock &BB : F)
        if (auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
            Branch && Branch->isConditional())
          bringOperandsNear(*Branch);
}
