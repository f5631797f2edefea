/// \file
/// From SSA to code for a stack and locals. Each pass reads the MIR into plain
/// data, lets an algorithm decide on that, and applies the decision.

#ifndef STACKVM_STACK_STACK_H
#define STACKVM_STACK_STACK_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/Register.h"
#include <optional>

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::StackVM {

void schedule(MachineFunction &MF);
void stackify(MachineFunction &MF);

/// The number of the local that a register names, if it names one.
using LocalOf = function_ref<std::optional<unsigned>(Register)>;
/// Sees the function once the copies for phis are built, while gets, sets and
/// phis still name registers.
using LocalsObserver = function_ref<void(MachineFunction &, LocalOf)>;
void assignLocals(MachineFunction &MF, LocalsObserver Observer);

void numberLocals(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
