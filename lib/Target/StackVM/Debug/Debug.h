/// \file
/// Where source variables are. docs/internals/debug-info.md follows one through
/// the steps.
///
/// Each step touches only debug records and DBG_VALUEs, and returns at once
/// from a function without debug information. Those that take a pass as an
/// argument are joined to it in Pipeline.cpp, so that no stage has to include
/// this folder.

#ifndef STACKVM_DEBUG_DEBUG_H
#define STACKVM_DEBUG_DEBUG_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/Register.h"
#include <optional>

namespace llvm {
class MachineFunction;
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::StackVM {

/// Leaves only the debug records that the IRTranslator reads rightly.
void lowerDebugRecords(Module &M, TargetMachine &TM);

/// After the IRTranslator: describes addresses by what they are computed from,
/// since selection folds the computation away.
void describeAddresses(MachineFunction &MF);

/// Runs \p LowerFrame, and describes stack objects by the frame base.
void describeFrame(MachineFunction &MF, void (&LowerFrame)(MachineFunction &));

/// Runs \p Reorder, which moves instructions within their blocks, and keeps
/// assignments in the order of the source.
void keepSourceOrder(MachineFunction &MF, void (&Reorder)(MachineFunction &));

/// Once \p LocalOf gives each value its local, but the code is still SSA: makes
/// each block say for itself where its variables are.
void locateVariables(MachineFunction &MF,
                     function_ref<std::optional<unsigned>(Register)> LocalOf);

/// On the final code: follows variables over the operand stack, and ends each
/// location where it is overwritten.
void followVariables(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
