/// \file
/// Makes a WebAssembly global of each variable that holds a reference.
///
/// Clang puts a `static __externref_t` in address space 0, although it allows
/// nothing but loads and stores. The optimiser may then merge accesses to two
/// such variables into one, through a `select` or a phi of their addresses. A
/// global has no address, so each stands for a number there, and the merged
/// access becomes a switch over that number.

#include "ABI/Variables.h"
#include "IR/Module/Module.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

using Accesses = SmallSetVector<Instruction *, 4>;

/// Finds the accesses that reach \p Variable by way of a choice. Returns false
/// if its address is used for anything else, but for `llvm.used`.
static bool findMergedAccesses(GlobalVariable &Variable, Accesses &Merged) {
  SmallSetVector<Value *, 8> Addresses;
  Addresses.insert(&Variable);
  for (size_t I = 0; I != Addresses.size(); ++I)
    for (Use &U : Addresses[I]->uses()) {
      User *By = U.getUser();
      if (isa<PHINode, SelectInst>(By)) {
        Addresses.insert(By);
      } else if (getLoadStorePointerOperand(By) == U &&
                 getLoadStoreType(By) == Variable.getValueType()) {
        if (I != 0)
          Merged.insert(cast<Instruction>(By));
      } else if (!isa<ConstantArray>(By) ||
                 !all_of(By->users(), [](const User *List) {
                   return List->getName().starts_with("llvm.");
                 })) {
        return false;
      }
    }
  return true;
}

/// Gives \p Access a copy for each of \p Targets, which \p Numbers tells apart.
static void unmerge(Instruction &Access, ArrayRef<const Value *> Targets,
                    const DenseMap<const Value *, ConstantInt *> &Numbers) {
  BasicBlock *Head = Access.getParent();
  BasicBlock *Join = Head->splitBasicBlock(&Access);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(Head);
  SwitchInst *Switch = B.CreateSwitch(
      B.CreatePtrToInt(getLoadStorePointerOperand(&Access), B.getInt32Ty()),
      Join);
  PHINode *Loaded = nullptr;
  if (isa<LoadInst>(Access)) {
    Loaded = PHINode::Create(Access.getType(), 2, "", Join->begin());
    Access.replaceAllUsesWith(Loaded);
  }
  for (const Value *Target : Targets) {
    auto *Arm = BasicBlock::Create(B.getContext(), "", Head->getParent(), Join);
    if (Target == Targets.front())
      Switch->setDefaultDest(Arm);
    else
      Switch->addCase(Numbers.at(Target), Arm);
    B.SetInsertPoint(Arm);
    Instruction *Copy = B.Insert(Access.clone());
    Copy->setOperand(Copy->getNumOperands() - 1, const_cast<Value *>(Target));
    B.CreateBr(Join);
    if (Loaded)
      Loaded->addIncoming(Copy, Arm);
  }
  Access.eraseFromParent();
}

static void moveOutOfMemory(GlobalVariable &Old) {
  auto *Global = new GlobalVariable(
      *Old.getParent(), Old.getValueType(), /*isConstant=*/false,
      Old.getLinkage(), Old.hasInitializer() ? Old.getInitializer() : nullptr,
      "", &Old, GlobalValue::NotThreadLocal, VariableSpace);
  Global->setVisibility(Old.getVisibility());
  Global->takeName(&Old);
  for (Use &U : make_early_inc_range(Old.uses()))
    if (isa<Instruction>(U.getUser()))
      U.set(Global);
  Old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(Global, Old.getType()));
  Old.eraseFromParent();
}

void StackVM::makeGlobalsOfReferences(Module &M) {
  SmallVector<GlobalVariable *> Variables;
  DenseMap<const Value *, ConstantInt *> Numbers;
  Accesses Merged;
  for (GlobalVariable &Variable : M.globals()) {
    if (!isReference(Variable.getValueType()))
      continue;
    // Each thread has an instance, and so globals, of its own.
    dropThreadLocality(Variable);
    if (!findMergedAccesses(Variable, Merged))
      return; // lowerGlobals() refuses it.
    Variables.push_back(&Variable);
    Numbers[&Variable] =
        ConstantInt::get(Type::getInt32Ty(M.getContext()), Variables.size());
  }

  SmallVector<SmallVector<const Value *, 2>> Choices;
  for (Instruction *Access : Merged) {
    auto &Targets = Choices.emplace_back();
    getUnderlyingObjects(getLoadStorePointerOperand(Access), Targets);
    erase_if(Targets, IsaPred<UndefValue>);
    if (!all_of(Targets, [&](const Value *V) { return Numbers.contains(V); }))
      return;
  }
  for (auto [Access, Targets] : zip(Merged, Choices))
    unmerge(*Access, Targets, Numbers);
  for (GlobalVariable *Variable : Variables) {
    Variable->replaceUsesWithIf(
        ConstantExpr::getIntToPtr(Numbers.at(Variable), Variable->getType()),
        [](Use &U) { return isa<PHINode, SelectInst>(U.getUser()); });
    if (Variable->getAddressSpace() != VariableSpace)
      moveOutOfMemory(*Variable);
  }
}
