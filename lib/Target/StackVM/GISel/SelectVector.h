/// \file
/// Selects the vector instructions that patterns cannot say.

#ifndef STACKVM_GISEL_SELECTVECTOR_H
#define STACKVM_GISEL_SELECTVECTOR_H

#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::StackVM {

/// Returns false, having changed nothing, if \p MI is not one of those.
bool selectVector(MachineInstr &MI);

} // namespace llvm::StackVM

#endif
