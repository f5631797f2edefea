/// \file
/// The rules for wide arithmetic, whose instructions give 128 bits as two
/// results. They go before the rules for integers, which do without.
///
///   %x:(s128) = G_ZEXT %a
///   %y:(s128) = G_ZEXT %b         =>   %l, %h = G_STACKVM_MUL_WIDE_U %a, %b
///   %p:(s128) = G_MUL %x, %y           %p:(s128) = G_MERGE_VALUES %l, %h

#include "GISel/Legalize/LegalizerInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether \p Wide is what \p Extension makes of its low word.
static bool isExtended(Register Wide, unsigned Extension,
                       const MachineRegisterInfo &MRI) {
  if (const APInt *Value = constantOf(Wide, MRI))
    return Extension == G_ZEXT ? Value->isIntN(64) : Value->isSignedIntN(64);
  const MachineInstr &Def = *MRI.getVRegDef(Wide);
  return Def.getOpcode() == Extension &&
         MRI.getType(Def.getOperand(1).getReg()).getSizeInBits() <= 64;
}

static std::array<Register, 2> buildWide(MachineIRBuilder &B, unsigned Opcode,
                                         ArrayRef<SrcOp> Operands) {
  auto Wide = B.buildInstr(Opcode, {S64, S64}, Operands);
  return {Wide.getReg(0), Wide.getReg(1)};
}

static std::array<Register, 2> buildProduct(MachineIRBuilder &B, Register Left,
                                            Register Right) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto X = splitIntoWords(B, Left), Y = splitIntoWords(B, Right);
  if (isExtended(Left, G_SEXT, MRI) && isExtended(Right, G_SEXT, MRI))
    return buildWide(B, G_STACKVM_MUL_WIDE_S, {X[0], Y[0]});

  auto [Low, High] = buildWide(B, G_STACKVM_MUL_WIDE_U, {X[0], Y[0]});
  if (!isExtended(Left, G_ZEXT, MRI))
    High = B.buildAdd(S64, High, B.buildMul(S64, X[1], Y[0])).getReg(0);
  if (!isExtended(Right, G_ZEXT, MRI))
    High = B.buildAdd(S64, High, B.buildMul(S64, X[0], Y[1])).getReg(0);
  return {Low, High};
}

/// Computes the high half of a product of words, or whether it overflows.
static void buildHighHalf(MachineIRBuilder &B, MachineInstr &MI) {
  bool IsSigned = MI.getOpcode() == G_SMULH || MI.getOpcode() == G_SMULO;
  unsigned NumDefs = MI.getNumDefs();
  auto [Low, High] =
      buildWide(B, IsSigned ? G_STACKVM_MUL_WIDE_S : G_STACKVM_MUL_WIDE_U,
                {MI.getOperand(NumDefs), MI.getOperand(NumDefs + 1)});
  B.buildCopy(MI.getOperand(0), NumDefs == 1 ? High : Low);
  if (NumDefs == 2)
    B.buildICmp(CmpInst::ICMP_NE, MI.getOperand(1), High,
                IsSigned ? B.buildAShr(S64, Low, B.buildConstant(S64, 63))
                         : B.buildConstant(S64, 0));
}

/// Each operation that has a wide instruction, and the type at which it does.
static constexpr std::pair<unsigned, LLT> WideOperations[] = {
    {G_ADD, S128},  {G_SUB, S128},  {G_MUL, S128},  {G_UMULH, S64},
    {G_SMULH, S64}, {G_UMULO, S64}, {G_SMULO, S64},
};

bool StackVM::legalizeWide(MachineIRBuilder &B, MachineInstr &MI) {
  const MachineOperand &Result = MI.getOperand(0);
  if (!Result.isReg())
    return false;
  LLT T = B.getMRI()->getType(Result.getReg());
  if (!is_contained(WideOperations, std::pair(MI.getOpcode(), T)))
    return false;

  if (T == S64) {
    buildHighHalf(B, MI);
    return replaced(MI);
  }
  auto [Whole, Left, Right] = MI.getFirst3Regs();
  if (MI.getOpcode() == G_MUL) {
    B.buildMergeValues(Whole, buildProduct(B, Left, Right));
    return replaced(MI);
  }
  auto X = splitIntoWords(B, Left), Y = splitIntoWords(B, Right);
  unsigned Opcode =
      MI.getOpcode() == G_ADD ? G_STACKVM_ADD128 : G_STACKVM_SUB128;
  B.buildMergeValues(Whole, buildWide(B, Opcode, {X[0], X[1], Y[0], Y[1]}));
  return replaced(MI);
}

void StackVM::addWideRules(LegalizerInfo &Rules) {
  for (auto [Op, T] : WideOperations)
    Rules.getActionDefinitionsBuilder(Op).customIf(
        LegalityPredicates::typeIs(0, T));
}
