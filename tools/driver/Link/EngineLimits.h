/// \file
/// What engines ask of a whole module, which no single object shows. wasm-ld
/// checks none of it.

#ifndef STACKVM_DRIVER_LINK_ENGINELIMITS_H
#define STACKVM_DRIVER_LINK_ENGINELIMITS_H

#include <string>

namespace llvm::StackVM {

/// Stops the program if no engine would load the module at \p Path.
void checkEngineLimits(const std::string &Path);

} // namespace llvm::StackVM

#endif
