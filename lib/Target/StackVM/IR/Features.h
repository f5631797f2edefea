/// \file
/// A module's features, which its functions carry as attributes.

#ifndef STACKVM_IR_FEATURES_H
#define STACKVM_IR_FEATURES_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

constexpr StringLiteral FeatureAttributes[] = {"target-cpu", "target-features"};

/// Gives every function of \p M just these features.
void setFeatures(Module &M, const FeatureBitset &Bits, const TargetMachine &TM);

/// Gives \p To the features of \p From, unless it names its own.
void copyFeatures(const Function &From, Function &To);

/// Gives the functions that a pass has added the features of the module.
void inheritFeatures(Module &M);

/// Tells the linker that \p M is only right for a single thread.
void forbidSharedMemory(Module &M);

} // namespace llvm::StackVM

#endif
