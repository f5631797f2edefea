/// \file
/// Restores the stack pointer in pads. An exception skips the epilogues of the
/// functions that it leaves, so a pad finds the pointer too low.
///
/// That does a cleanup no harm, and it only ever ends by throwing. So the pads
/// that restore the pointer are those from which the function can go on.

#include "IR/Exceptions/Exceptions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::separateEntry(Function &F) {
  BasicBlock &Old = F.getEntryBlock();
  SmallVector<AllocaInst *> Fixed;
  for (Instruction &I : Old)
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Fixed.push_back(Slot);
  auto *Entry = BasicBlock::Create(F.getContext(), "", &F, &Old);
  Instruction *Jump = IRBuilder<>(Entry).CreateBr(&Old);
  for (AllocaInst *Slot : Fixed)
    Slot->moveBefore(Jump->getIterator());
}

static bool isDynamicAlloca(const Instruction &I) {
  const auto *Slot = dyn_cast<AllocaInst>(&I);
  return Slot && !Slot->isStaticAlloca();
}

bool StackVM::hasDynamicAlloca(const Function &F) {
  return any_of(instructions(F), isDynamicAlloca);
}

/// Keeps the current stack pointer of \p F in a slot, which it returns.
static AllocaInst *trackStackPointer(Function &F) {
  IRBuilder<> B(F.getEntryBlock().getTerminator());
  AllocaInst *Slot = B.CreateAlloca(B.getPtrTy());
  B.CreateStore(B.CreateStackSave(), Slot);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call ? Call->getIntrinsicID() == Intrinsic::stackrestore
             : isDynamicAlloca(I)) {
      B.SetInsertPoint(I.getNextNode());
      B.CreateStore(B.CreateStackSave(), Slot);
    }
  return Slot;
}

void StackVM::restoreStackInPads(Function &F) {
  SmallSetVector<BasicBlock *, 8> Handlers, Cleanups;
  for (Instruction &I : instructions(F)) {
    std::optional<Marker> Kind = markerOf(I);
    bool IsHandler = Kind == Marker::Catch || Kind == Marker::Caught;
    if (!IsHandler && Kind != Marker::CatchAll && Kind != Marker::CaughtAll)
      continue;
    BasicBlock *Code = I.getParent()->getSingleSuccessor();
    if (!isa<UnreachableInst>(Code->getTerminator()))
      (IsHandler ? Handlers : Cleanups).insert(Code);
  }
  if (Handlers.empty())
    return;

  IRBuilder<> B(F.getEntryBlock().getTerminator());
  AllocaInst *Slot = hasDynamicAlloca(F) ? trackStackPointer(F) : nullptr;
  Value *Fixed = Slot ? nullptr : B.CreateStackSave();
  // Else a cleanup that allocates would put the low pointer in the slot.
  if (Slot)
    Handlers.insert_range(Cleanups);
  for (BasicBlock *BB : Handlers) {
    B.SetInsertPoint(BB->getFirstInsertionPt());
    B.CreateStackRestore(Slot ? B.CreateLoad(B.getPtrTy(), Slot) : Fixed);
  }
}
