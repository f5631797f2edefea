/// \file
/// Selects the vector instructions that patterns cannot say.

#ifndef STACKVM_GISEL_SELECT_VECTOR_H
#define STACKVM_GISEL_SELECT_VECTOR_H

#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::StackVM {

/// Returns false, having changed nothing, if \p MI is not one of those.
bool selectVector(MachineInstr &MI);

} // namespace llvm::StackVM

#endif
