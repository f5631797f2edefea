/// \file
/// Which sanitizers StackVM's runtime can serve.

#ifndef STACKVM_DRIVER_SANITIZERS_H
#define STACKVM_DRIVER_SANITIZERS_H

#include "Process.h"

namespace llvm::StackVM {

/// Stops the program if \p Arguments ask for instrumentation that clang accepts
/// for WebAssembly, but that has no runtime: it would fail only at the link.
/// clang itself refuses the rest.
void refuseUnsupportedSanitizers(ArrayRef<std::string> Arguments);

} // namespace llvm::StackVM

#endif
