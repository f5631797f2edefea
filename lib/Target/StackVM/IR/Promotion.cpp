/// \file
/// PromoteMemToReg walks the dominator tree once for each variable, which is
/// quadratic in a long function with many of them. There SSAUpdater takes over:
/// it visits just the blocks in which a variable is live, and those visits come
/// out of one budget.

#include "IR/Promotion.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr size_t MaxVariablesTimesBlocks = 1 << 18;
constexpr size_t VisitsPerBlock = 32;

/// Takes from \p Budget the edges over which \p Variable is live. Returns false
/// if there are more.
static bool spendOn(AllocaInst &Variable, size_t &Budget) {
  SmallDenseMap<BasicBlock *, Instruction *> FirstAccesses;
  SmallPtrSet<BasicBlock *, 16> Seen;
  for (User *U : Variable.users()) {
    auto *Access = cast<Instruction>(U);
    Instruction *&First = FirstAccesses[Access->getParent()];
    if (!First || Access->comesBefore(First))
      First = Access;
    if (isa<StoreInst>(Access))
      Seen.insert(Access->getParent());
  }
  SmallVector<BasicBlock *> Work;
  for (auto [BB, First] : FirstAccesses)
    if (isa<LoadInst>(First)) {
      Seen.insert(BB);
      Work.push_back(BB);
    }
  while (!Work.empty())
    for (BasicBlock *From : predecessors(Work.pop_back_val())) {
      if (Budget == 0)
        return false;
      --Budget;
      if (Seen.insert(From).second)
        Work.push_back(From);
    }
  return true;
}

static void promote(AllocaInst &Variable) {
  // SSAUpdater would start it as poison, which spreads where undef does not.
  new StoreInst(UndefValue::get(Variable.getAllocatedType()), &Variable,
                std::next(Variable.getIterator()));
  SmallVector<Instruction *> Accesses;
  for (User *U : make_early_inc_range(Variable.users()))
    if (isa<LoadInst, StoreInst>(U))
      Accesses.push_back(cast<Instruction>(U));
    else
      cast<Instruction>(U)->eraseFromParent(); // A lifetime marker.
  DIBuilder Debug(*Variable.getModule());
  auto Declarations = findDVRDeclares(&Variable);
  for (DbgVariableRecord *Declaration : Declarations)
    for (Instruction *Access : Accesses)
      if (auto *Store = dyn_cast<StoreInst>(Access))
        ConvertDebugDeclareToDebugValue(Declaration, Store, Debug);
  SmallVector<PHINode *> Phis;
  SSAUpdater Updater(&Phis);
  LoadAndStorePromoter(ArrayRef<Instruction *>(Accesses), Updater)
      .run(Accesses);
  for (DbgVariableRecord *Declaration : Declarations) {
    for (PHINode *Phi : Phis)
      ConvertDebugDeclareToDebugValue(Declaration, Phi, Debug);
    Declaration->eraseFromParent();
  }
  Variable.eraseFromParent();
}

void StackVM::promoteVariables(Function &F, ArrayRef<AllocaInst *> Variables,
                               bool MustLeaveMemory) {
  size_t NumBlocks = F.size(), Budget = VisitsPerBlock * NumBlocks;
  if (Variables.size() * NumBlocks <= MaxVariablesTimesBlocks) {
    DominatorTree Dominators(F);
    return PromoteMemToReg(Variables, Dominators);
  }
  for (AllocaInst *Variable : Variables)
    if (MustLeaveMemory || spendOn(*Variable, Budget))
      promote(*Variable);
}
