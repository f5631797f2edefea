/// \file
/// What the spare bits of narrow integers hold once they are in containers. An
/// integer is narrow if containerFor() gives a wider type, as for s1, s8 or
/// s48. HighBits.cpp explains the analysis.

#ifndef STACKVM_GISEL_LEGALIZE_HIGHBITS_H
#define STACKVM_GISEL_LEGALIZE_HIGHBITS_H

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include <vector>

namespace llvm::StackVM {

/// A set of facts about the bits above a narrow value: that they are zeros, and
/// that they are copies of its sign. Both hold for a value that is extended and
/// not negative, and of a dirty one nothing is known.
enum HighForm : uint8_t {
  Dirty = 0,
  Zeros = 1,
  Signs = 2,
  Both = Zeros | Signs
};

/// What an instruction needs of a narrow operand.
enum class Demand : uint8_t {
  Nothing,
  Zeros,
  Signs,
  /// Either extension, if the other operand has the same.
  Alike,
  /// The narrow type itself: only the Legalizer can widen this instruction.
  Exact,
};

/// What \p MI needs of its operand \p Index, if that is narrow.
Demand demandOn(const MachineInstr &MI, unsigned Index);

/// Whether \p MI can define the container of its result in place of the result.
bool canDefineContainer(const MachineInstr &MI);

/// Decides the form in which each narrow register is kept: the one that its
/// definition gives for free, unless its users want another.
class HighBits {
public:
  explicit HighBits(const MachineFunction &MF);

  /// The instructions that have narrow operands, in order.
  ArrayRef<MachineInstr *> instructions() const { return Instructions; }

  /// The width of \p Reg if it is narrow, or zero.
  unsigned width(Register Reg) const {
    return Reg.isVirtual() && Reg.virtRegIndex() < Values.size()
               ? Values[Reg.virtRegIndex()].Width
               : 0;
  }
  /// The form that the definition of \p Reg gives.
  HighForm natural(Register Reg) const {
    return Values[Reg.virtRegIndex()].Natural;
  }
  /// The form in which \p Reg is kept.
  HighForm kept(Register Reg) const;

private:
  struct Value {
    unsigned Width = 0;
    /// The forms that any of its users demand.
    uint8_t Wanted = Dirty;
    HighForm Natural = Both;
    bool IsQueued = false;
  };

  void collectDemands(const MachineFunction &MF);
  void solve();
  unsigned evaluate(const MachineInstr &MI) const;
  unsigned evaluateTrunc(const MachineInstr &MI) const;

  const MachineRegisterInfo &MRI;
  /// By register index. Empty if the function has no narrow register.
  std::vector<Value> Values;
  SmallVector<MachineInstr *, 32> Instructions;
};

} // namespace llvm::StackVM

#endif
