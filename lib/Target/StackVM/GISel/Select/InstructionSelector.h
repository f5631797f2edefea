/// \file
/// Selects one instruction, by the patterns in Machine/*.td where they can say
/// it, and otherwise in C++.

#ifndef STACKVM_GISEL_SELECT_INSTRUCTIONSELECTOR_H
#define STACKVM_GISEL_SELECT_INSTRUCTIONSELECTOR_H

#include "GISel/RegBank/RegisterBankInfo.h"
#include "Machine/Subtarget.h"

namespace llvm::StackVM {

std::unique_ptr<InstructionSelector>
createInstructionSelector(const StackVMSubtarget &ST,
                          const StackVMRegisterBankInfo &Banks);

} // namespace llvm::StackVM

#endif
