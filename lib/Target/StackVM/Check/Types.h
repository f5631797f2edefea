/// \file
/// The checks that need no snapshot: is the code well formed by itself?

#ifndef STACKVM_CHECK_TYPES_H
#define STACKVM_CHECK_TYPES_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/Error.h"

namespace llvm::StackVM {

/// Checks that each instruction is selected and has operands of the types that
/// it takes. Applies to SSA and to stack code.
Error checkTypes(const MachineFunction &MF);

/// Validates stack code as an engine would, and checks that each operand is the
/// register that lies on the stack. Expects checkTypes() to have passed.
Error validate(const MachineFunction &MF, bool IsStructured);

} // namespace llvm::StackVM

#endif
