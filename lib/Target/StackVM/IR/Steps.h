/// \file
/// The steps of lowerModule().

#ifndef STACKVM_IR_STEPS_H
#define STACKVM_IR_STEPS_H

#include "Machine/Subtarget.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

// Features.cpp

/// Gives every function the features that any has. A module is validated as a
/// whole, so nothing is gained by keeping them apart.
void unifyFeatures(Module &M, const TargetMachine &TM);

// Functions.cpp

/// Gives a function declared without a prototype the type of its calls.
void addPrototypes(Module &M);

/// The C library calls `main` with two arguments, whether or not it takes them.
void wrapMain(Module &M);

/// Keeps the C library's and the runtime's functions on the ABI that they were
/// built with. Returns whether that added functions.
bool pinLibraryABI(Module &M, const StackVMSubtarget &ST);

/// Makes a call whose type is not its callee's agree with it, where dropping,
/// adding or casting values can.
void adaptCall(CallInst &Call, const Function &Callee);

// ControlFlow.cpp

/// Code has no addresses, so a block's address becomes a number.
void lowerBlockAddresses(Function &F);

/// Has a switch on more than 32 bits choose on an i32 if its cases are close.
void narrowSwitch(SwitchInst &Switch);

/// Skips \p Call, which may become a bulk instruction, when its length is zero.
void guardLength(MemIntrinsic &Call);

// Variadics.cpp

void lowerVAArg(VAArgInst &Arg, const StackVMSubtarget &ST);
void lowerVACopy(VACopyInst &Copy);

} // namespace llvm::StackVM

#endif
