/// \file
/// The steps in this folder, and what they share with its subfolders.

#ifndef STACKVM_IR_LEGALIZE_LEGALIZE_H
#define STACKVM_IR_LEGALIZE_LEGALIZE_H

#include "IR/Legalize/Survey.h"
#include "Machine/Subtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

/// Reserves room for a \p T in the frame of the function that \p B is in.
inline AllocaInst *createSlot(IRBuilderBase &B, Type *T) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(T);
}

// Aggregates.cpp

bool movesLargeAggregate(const Instruction &I);
void keepAggregatesInMemory(Function &F);

// Calls.cpp

/// Whether \p Call has a `bfloat` or a `swifterror`, which the IRTranslator
/// cannot take.
bool hasSpecialOperands(const CallBase &Call);

/// Lowers those and odd variadic arguments. Makes a call whose type is not its
/// callee's agree with it, where dropping, adding or casting values can.
void lowerCall(CallInst &Call, const StackVMSubtarget &ST);

// ControlFlow.cpp

/// Code has no addresses, so a block's address becomes a number. Also funnels
/// the inputs of phis that have thousands.
void lowerBlocks(Function &F);

/// Skips \p Call, which may become a bulk instruction, when its length is zero.
void guardLength(MemIntrinsic &Call);

// References.cpp

/// Takes references out of allocas, selects and comparisons, and refuses what
/// else would treat one as a number.
void lowerReferenceValues(Function &F, const StackVMSubtarget &ST);

// Values.cpp

/// Without the atomics feature there is one thread, and \p I becomes plain.
void lowerAtomic(Instruction &I, const StackVMSubtarget &ST);

// Variadics.cpp

/// Whether \p Call passes a variadic argument whose parts are not its bytes.
bool hasOddVariadics(const CallBase &Call, const StackVMSubtarget &ST);
CallInst &lowerOddVariadics(CallInst &Call, const StackVMSubtarget &ST);
void lowerVAArg(VAArgInst &Arg, const StackVMSubtarget &ST);
void lowerVACopy(VACopyInst &Copy);

} // namespace llvm::StackVM

#endif
