/// \file
/// Finds out which runtime a program's exception handlers need.
///
/// A handler that catches by type talks to the runtime through
/// `__wasm_lpad_context`, which is thread-local in code built with atomics and
/// plain data otherwise. The linker does not check that the two sides agree,
/// and a link command seldom repeats the flags that its inputs were compiled
/// with. So the inputs themselves are asked.

#ifndef STACKVM_DRIVER_HANDLERS_H
#define STACKVM_DRIVER_HANDLERS_H

#include "Process.h"

namespace llvm::StackVM {

/// Whether the objects, bitcode and archives in \p Files need the thread-local
/// context. Stops the program if they disagree. Other files are skipped, for
/// the linker to report.
bool handlersUseThreadLocals(const Words &Files);

} // namespace llvm::StackVM

#endif
