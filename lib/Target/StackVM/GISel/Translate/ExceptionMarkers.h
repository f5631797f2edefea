/// \file
/// Translates the markers of Markers/Markers.h into the form that
/// Machine/Unwinding.h describes.

#ifndef STACKVM_GISEL_TRANSLATE_EXCEPTIONMARKERS_H
#define STACKVM_GISEL_TRANSLATE_EXCEPTIONMARKERS_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::StackVM {

/// Builds the instruction for a call to a marker. Returns false for any other.
bool lowerExceptionMarker(MachineIRBuilder &B,
                          CallLowering::CallLoweringInfo &Info);

/// Turns the branches to pads into unwind edges, and ends blocks at their
/// throws. Expects that no block falls through, and may leave some unreachable.
void formUnwindEdges(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
