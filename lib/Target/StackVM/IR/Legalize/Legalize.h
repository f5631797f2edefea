/// \file
/// The steps of lowerModule().

#ifndef STACKVM_IR_LEGALIZE_LEGALIZE_H
#define STACKVM_IR_LEGALIZE_LEGALIZE_H

#include "Machine/Subtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::StackVM {

// Features.cpp

/// Gives the functions that passes have added the features of the module.
void inheritFeatures(Module &M);

// Module/Transfers.cpp

void lowerTransfers(Module &M, const StackVMSubtarget &ST);

// Functions.cpp

/// Gives a function declared without a prototype the type of its calls.
void addPrototypes(Module &M);

/// The C library calls `main` with two arguments, whether or not it takes them.
void wrapMain(Module &M);

/// Keeps the C library's and the runtime's functions on the ABI that they were
/// built with.
void pinLibraryABI(Module &M, const StackVMSubtarget &ST);

// LowerFunction.cpp

void lowerFunction(Function &F, const StackVMSubtarget &ST, TargetMachine &TM);

// WideProducts.cpp

void shareHighProducts(Module &M, const StackVMSubtarget &ST);

// Calls.cpp

/// Whether \p Call has a `bfloat` or a `swifterror`, which the IRTranslator
/// cannot take.
bool hasSpecialOperands(const CallBase &Call);

/// Lowers those, and makes a call whose type is not its callee's agree with it,
/// where dropping, adding or casting values can.
void lowerCall(CallBase &Call, const StackVMSubtarget &ST);

/// With no register to keep it in, a `swifterror` is a pointer like any other.
void lowerSwiftError(Function &F);

// InlineAsm.cpp

/// Reports a statement that it cannot lower, and removes it.
void lowerInlineAsm(IRBuilderBase &B, CallBase &Call,
                    const StackVMSubtarget &ST);

// Environment.cpp

/// Returns whether \p Call was about the machine itself, and is now gone.
Expected<bool> lowerEnvironment(IRBuilderBase &B, IntrinsicInst &Call,
                                const StackVMSubtarget &ST);

// Aggregates.cpp

bool movesLargeAggregate(const Instruction &I);
void keepAggregatesInMemory(Function &F);

// ControlFlow.cpp

/// Code has no addresses, so a block's address becomes a number. Also funnels
/// the inputs of phis that have thousands.
void lowerBlocks(Function &F);

/// Skips \p Call, which may become a bulk instruction, when its length is zero.
void guardLength(MemIntrinsic &Call);

// Switches.cpp

/// Has a switch on more than 32 bits choose on an i32 if its cases are close,
/// and splits one that is huge, sparse or too large for one table.
void shapeSwitch(SwitchInst &Switch);

// Variadics.cpp

/// Whether \p Call passes a variadic argument whose parts are not its bytes.
bool hasOddVariadics(const CallBase &Call, const StackVMSubtarget &ST);
CallInst &lowerOddVariadics(CallInst &Call, const StackVMSubtarget &ST);
void lowerVAArg(VAArgInst &Arg, const StackVMSubtarget &ST);
void lowerVACopy(VACopyInst &Copy);

} // namespace llvm::StackVM

#endif
