/// \file
/// Refuses what the module's features do not allow.

#ifndef STACKVM_IR_FEATURES_H
#define STACKVM_IR_FEATURES_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

/// Gives every function of \p M just these features.
void setFeatures(Module &M, const FeatureBitset &Bits, const TargetMachine &TM);

/// Refuses each function that calls an intrinsic whose feature is off.
void checkIntrinsics(Module &M, const StackVMSubtarget &ST);

/// The message for when \p What is used without \p Feature.
std::string needsFeature(const Twine &What, StringRef Feature);

/// Reports that \p F cannot be compiled, and leaves it with a body that causes
/// no second error.
void refuseBody(Function &F, const Twine &Cause);

} // namespace llvm::StackVM

#endif
