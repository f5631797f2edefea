/// \file
/// A bank for each kind of value. An LLT tells vectors and references apart,
/// but not integers from floats: for those, the instructions decide.

#ifndef STACKVM_GISEL_REGBANK_REGISTERBANKINFO_H
#define STACKVM_GISEL_REGBANK_REGISTERBANKINFO_H

#include "Machine/ValueTypes.h"
#include "llvm/CodeGen/RegisterBankInfo.h"

#define GET_REGBANK_DECLARATIONS
#include "StackVMGenRegisterBank.inc"

namespace llvm {

class StackVMGenRegisterBankInfo : public RegisterBankInfo {
#define GET_TARGET_REGBANK_CLASS
#include "StackVMGenRegisterBank.inc"
};

} // namespace llvm

namespace llvm::StackVM {

/// What an instruction takes an s32 or s64 operand for.
enum class Kind : uint8_t {
  Integer,
  Float,
  /// It works on both, if all its operands of this kind agree.
  Either,
};

class StackVMRegisterBankInfo final : public StackVMGenRegisterBankInfo {
public:
  /// Calls \p Visit with each register operand of \p MI and its kind.
  static void forEachKind(const MachineInstr &MI,
                          function_ref<void(unsigned Index, Kind)> Visit);

  /// Whether forEachKind() can yield Kind::Float.
  static bool mayNeedFloat(const MachineInstr &MI);

  const RegisterBank &bankFor(LLT T, bool IsFloat) const;

  /// The class for a value of type \p T in \p Bank, or null if there is none.
  static const TargetRegisterClass *classFor(LLT T, const RegisterBank &Bank);

  /// Maps one instruction by its neighbours, for LLVM's own loop, which
  /// `-run-pass` runs. The pipeline's, in RegBankSelect.cpp, sees further.
  const InstructionMapping &
  getInstrMapping(const MachineInstr &MI) const override;
};

} // namespace llvm::StackVM

#endif
