/// \file
/// Runs a function's pure operations on arbitrary numbers.
///
/// Each result of a phi or of an effect gets a number by its register. Sums,
/// products and left shifts are then really computed, so that two
/// which agree for all inputs agree here, however they are grouped. Any other
/// operation gives a hash of its operands. In SSA a value is the same wherever
/// its definition dominates, and LLVM's verifier sees to that, so where an
/// operation stands does not count.

#include "Check/Fingerprints.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class Evaluator {
public:
  explicit Evaluator(const MachineRegisterInfo &MRI) : MRI(MRI) {}

  void run(const MachineInstr &MI) {
    uint64_t Value = evaluate(MI);
    Values[MI.getOperand(0).getReg()] = Value;
  }
  uint64_t hash(const MachineInstr &MI) const;

private:
  unsigned bitsOf(Register Reg) const;
  uint64_t valueOf(const MachineOperand &Use) const;
  uint64_t evaluate(const MachineInstr &MI) const;

  const MachineRegisterInfo &MRI;
  DenseMap<Register, uint64_t> Values;
};

} // namespace

unsigned Evaluator::bitsOf(Register Reg) const {
  if (LLT T = MRI.getType(Reg); T.isValid())
    return T.getSizeInBits();
  return MRI.getRegClass(Reg) == &I32RegClass ? 32 : 64;
}

uint64_t Evaluator::valueOf(const MachineOperand &Use) const {
  Register Reg = Use.getReg();
  return Values.lookup_or(Reg, static_cast<size_t>(hash_value(Reg.id()))) &
         maskTrailingOnes<uint64_t>(std::min(bitsOf(Reg), 64U));
}

uint64_t Evaluator::hash(const MachineInstr &MI) const {
  hash_code Hash = hash_value(MI.getOpcode());
  for (const MachineOperand &Operand : MI.operands())
    if (!Operand.isReg())
      Hash = hash_combine(Hash, Operand);
    else if (Operand.isUse())
      Hash = hash_combine(Hash, valueOf(Operand));
  return Hash;
}

uint64_t Evaluator::evaluate(const MachineInstr &MI) const {
  auto Input = [&](unsigned Index) { return valueOf(MI.getOperand(Index)); };
  unsigned Bits = bitsOf(MI.getOperand(0).getReg());
  switch (Bits > 64 && !MI.isCopy() ? IMPLICIT_DEF : MI.getOpcode()) {
  case COPY:
    return Input(1);
  case G_CONSTANT:
    return MI.getOperand(1).getCImm()->getZExtValue();
  case I32_CONST:
    return MI.getOperand(1).isImm() ? MI.getOperand(1).getImm() : hash(MI);
  case G_OR:
    return MI.getFlag(MachineInstr::Disjoint) ? Input(1) + Input(2) : hash(MI);
  case G_ADD:
  case G_PTR_ADD:
  case I32_ADD:
    return Input(1) + Input(2);
  case I32_SUB:
    return Input(1) - Input(2);
  case G_MUL:
    return Input(1) * Input(2);
  case G_SHL:
  case I32_SHL:
    return Input(1) << Input(2) % Bits;
  default:
    return hash(MI);
  }
}

Fingerprints StackVM::takeFingerprints(const MachineFunction &MF,
                                       const Lexicon &Words) {
  Evaluator Numbers(MF.getRegInfo());
  Fingerprints Result;
  for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
    for (const MachineInstr &MI : *MBB)
      if (!MI.isPHI() && hasSingleElement(resultsOf(MI)) &&
          !MI.isImplicitDef() && Words.orderOf(MI) == Lexicon::Order::Free)
        Numbers.run(MI);
      else if (!MI.isDebugInstr())
        Result.emplace_back(&MI, 0);
  // Only now have the inputs of all phis been computed.
  for (auto &[MI, Hash] : Result)
    Hash = hash_combine(MI->getParent(), Numbers.hash(*MI));
  return Result;
}

Error StackVM::checkFingerprints(const Fingerprints &Before,
                                 const Fingerprints &After) {
  for (auto [Old, New] : zip(Before, After))
    if (Old != New)
      return faultAt(*New.first,
                     Old.first == New.first
                         ? "an instruction receives other values than it did"
                         : "an effect has moved");
  if (Before.size() != After.size())
    return createStringError("an effect has moved");
  return Error::success();
}
