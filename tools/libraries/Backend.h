/// \file
/// Running the backend, as both tools in this folder do.

#ifndef STACKVM_LIBRARIES_BACKEND_H
#define STACKVM_LIBRARIES_BACKEND_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::StackVM {

/// Registers the passes of LLVM's that the backend asks for.
void initializeBackendPasses();

/// A machine that has \p Features alone, and keeps exception handlers.
std::unique_ptr<TargetMachine> createMachine(const Target &Backend,
                                             const Triple &TT,
                                             StringRef Features, StringRef ABI,
                                             Reloc::Model Relocation);

Error writeObject(Module &M, TargetMachine &Machine, raw_pwrite_stream &Stream);

} // namespace llvm::StackVM

#endif
