/// \file
/// What the machine can do. After the Legalizer every value is an s32, an s64,
/// a vector of 128 bits or a pointer, and every operation is one that can be
/// selected. A word here is an s64, of which wider integers are made.
///
/// Each family of operations has a file with its rules and its custom steps.

#ifndef STACKVM_GISEL_LEGALIZE_LEGALIZERINFO_H
#define STACKVM_GISEL_LEGALIZE_LEGALIZERINFO_H

#include "GISel/Generic.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

namespace llvm::StackVM {

class StackVMLegalizerInfo final : public LegalizerInfo {
public:
  explicit StackVMLegalizerInfo(const StackVMSubtarget &ST);

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;

private:
  /// Legalizes an instruction that a rule calls custom, or finds it legal.
  /// Returns false if it cannot be done.
  using CustomStep = bool (*)(LegalizerHelper &, MachineInstr &);

  /// The rules of \p Opcode, to append to.
  LegalizeRuleSet &rules(unsigned Opcode, CustomStep Step = nullptr);

  /// Whether the type \p Index points into linear memory.
  LegalityPredicate isAddress(unsigned Index) const;

  void addVectorRules();
  void addAtomicRules();
  void addReferenceRules();
  void addValueRules();
  void addIntegerRules();
  void addFloatRules();
  void addMemoryRules();

  const StackVMSubtarget &ST;
  DenseMap<unsigned, CustomStep> CustomSteps;
};

/// Appends the rules that bring the scalar type \p Index to s32 or s64.
inline LegalizeRuleSet &toWords(LegalizeRuleSet &Rules, unsigned Index = 0) {
  return Rules.widenScalarToNextPow2(Index, 32).clampScalar(Index, S32, S64);
}

inline bool succeeded(LegalizerHelper::LegalizeResult Result) {
  return Result != LegalizerHelper::UnableToLegalize;
}

/// Ends a custom step that has built a replacement for \p MI.
inline bool replaced(MachineInstr &MI) {
  MI.eraseFromParent();
  return true;
}

/// Builds a call of the runtime's function \p Name.
bool buildLibcall(MachineIRBuilder &B, const char *Name,
                  const CallLowering::ArgInfo &Result,
                  ArrayRef<CallLowering::ArgInfo> Arguments);

/// Splits \p Reg, whose width is a multiple of 64, lowest word first.
SmallVector<Register, 4> splitIntoWords(MachineIRBuilder &B, Register Reg);

// Wide.cpp

void addWideRules(LegalizerInfo &Rules);

/// The custom step of those rules. Returns false, having changed nothing, if
/// none of them is for \p MI.
bool legalizeWide(MachineIRBuilder &B, MachineInstr &MI);

} // namespace llvm::StackVM

#endif
