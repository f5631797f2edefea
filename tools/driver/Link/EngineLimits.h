/// \file
/// What engines ask of a whole module, which no single object shows. wasm-ld
/// checks none of it.

#ifndef STACKVM_DRIVER_LINK_ENGINELIMITS_H
#define STACKVM_DRIVER_LINK_ENGINELIMITS_H

#include "Link/Binary.h"

namespace llvm::StackVM {

/// Stops the program if no engine would load \p Module.
void checkEngineLimits(const LinkedModule &Module);

} // namespace llvm::StackVM

#endif
