/// \file
/// References, and the globals and tables that hold them.
///
/// In IR a reference is a pointer into address space 10 or 20, and a global or
/// a table is a variable in address space 1. None of them is in linear memory.

#ifndef STACKVM_IR_REFERENCES_H
#define STACKVM_IR_REFERENCES_H

#include "Machine/Subtarget.h"

namespace llvm::StackVM {

void makeGlobalsOfReferences(Module &M);

/// Turns accesses to globals, and tests of a function's type, into markers.
void lowerReferences(Module &M, const StackVMSubtarget &ST);

/// A quick test that passes all that lowerReferenceValues() changes.
inline bool mayUseReferences(const Instruction &I) {
  auto IsForeign = [](const Value *V) {
    const auto *T = dyn_cast<PointerType>(V->getType());
    return T && T->getAddressSpace() != 0;
  };
  return IsForeign(&I) || any_of(I.operand_values(), IsForeign);
}

/// Takes references out of allocas, selects and comparisons, and refuses what
/// else would treat one as a number.
Error lowerReferenceValues(Function &F, const StackVMSubtarget &ST);

} // namespace llvm::StackVM

#endif
