/// \file
/// A `va_list` is a pointer into the buffer that the caller filled.

#include "ABI/Signature.h"
#include "IR/Steps.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::lowerVAArg(VAArgInst &Arg, const StackVMSubtarget &ST) {
  const DataLayout &DL = Arg.getDataLayout();
  IRBuilder<> B(&Arg);
  Type *T = Arg.getType(), *Offset = DL.getIndexType(B.getPtrTy());
  Value *Next = B.CreateLoad(B.getPtrTy(), Arg.getPointerOperand());

  // Every argument takes at least an i32.
  constexpr Align Slot = Align::Constant<4>();
  Align Alignment = std::max(Slot, DL.getABITypeAlign(T));
  if (Alignment > Slot) {
    auto Bytes = static_cast<int64_t>(Alignment.value());
    Next = B.CreateIntrinsic(
        B.getPtrTy(), Intrinsic::ptrmask,
        {B.CreatePtrAdd(Next, ConstantInt::get(Offset, Bytes - 1)),
         ConstantInt::getSigned(Offset, -Bytes)});
  }
  uint64_t Size = alignTo(DL.getTypeAllocSize(T), Slot);
  B.CreateStore(B.CreateInBoundsPtrAdd(Next, ConstantInt::get(Offset, Size)),
                Arg.getPointerOperand());
  Arg.replaceAllUsesWith(B.CreateAlignedLoad(T, Next, Alignment));
  Arg.eraseFromParent();
}

void StackVM::lowerVACopy(VACopyInst &Copy) {
  IRBuilder<> B(&Copy);
  B.CreateStore(B.CreateLoad(B.getPtrTy(), Copy.getSrc()), Copy.getDest());
  Copy.eraseFromParent();
}
