#include "GISel/ExceptionMarkers.h"

bool llvm::StackVM::lowerExceptionMarker(MachineIRBuilder &,
                                         CallLowering::CallLoweringInfo &) {
  return false;
}
