/// \file
/// A plugin cannot add intrinsics, so IR lowering marks catches and throws with
/// calls to reserved names.

#ifndef STACKVM_GISEL_EXCEPTIONMARKERS_H
#define STACKVM_GISEL_EXCEPTIONMARKERS_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::StackVM {

/// Builds the instruction for such a call. Returns false for any other.
bool lowerExceptionMarker(MachineIRBuilder &B,
                          CallLowering::CallLoweringInfo &Info);

} // namespace llvm::StackVM

#endif
