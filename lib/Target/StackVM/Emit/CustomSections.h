/// \file
/// The custom sections that end an object.

#ifndef STACKVM_EMIT_CUSTOMSECTIONS_H
#define STACKVM_EMIT_CUSTOMSECTIONS_H

#include "Emit/Symbols.h"

namespace llvm::StackVM {

/// Writes the sections that \p M asks for, `producers` and `target_features`.
void emitCustomSections(const Module &M, const StackVMSubtarget &ST,
                        MCStreamer &Out, Symbols &Names);

} // namespace llvm::StackVM

#endif
