/// \file
/// The passes on LLVM IR. They rewrite what the ABI demands, and what the
/// IRTranslator could not take or would take badly.

#ifndef STACKVM_IR_IR_H
#define STACKVM_IR_IR_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

class Survey;

// Module/ has what concerns symbols, or must see all functions.

void admitModule(Module &M, TargetMachine &TM);
void unifyFeatures(Module &M, TargetMachine &TM);
void insertHooks(Module &M, TargetMachine &TM);
void lowerSymbols(Module &M, TargetMachine &TM);
void pinLibraryABI(Module &M, TargetMachine &TM);
void lowerTransfers(Module &M, TargetMachine &TM);
void lowerGlobals(Module &M, TargetMachine &TM);
void lowerThreads(Module &M, TargetMachine &TM);

// Optimize/ has what only makes code better.

void returnMultipleValues(Module &M, TargetMachine &TM);
void expandMemCmp(Module &M, TargetMachine &TM);
void shareHighProducts(Module &M, TargetMachine &TM);
void splitConditions(Module &M, TargetMachine &TM);

// Exceptions/

void unwindInJavaScript(Module &M, TargetMachine &TM);
void lowerExceptions(Module &M, TargetMachine &TM);

// Legalize/ does the part of legalization for which IR is the better place:
// there a type still says which float it is, an aggregate or a vector is still
// one value, and an expansion may add blocks.

void removeConstraints(Module &M, TargetMachine &TM);
void legalizeValues(Function &F, Survey &Found, const StackVMSubtarget &ST);
void legalizeVectors(Function &F, Survey &Found, const StackVMSubtarget &ST);
void legalizeScalars(Function &F, Survey &Found, const StackVMSubtarget &ST);

/// Gives the users of \p I the \p Replacement, and erases \p I.
inline void replaceWith(Instruction &I, Value *Replacement) {
  I.replaceAllUsesWith(Replacement);
  I.eraseFromParent();
}

} // namespace llvm::StackVM

#endif
