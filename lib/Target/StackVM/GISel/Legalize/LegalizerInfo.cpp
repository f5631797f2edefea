/// \file
/// Gathers the rules of all families, and has those for the instructions that
/// only move or resize a value.

#include "GISel/Legalize/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

StackVMLegalizerInfo::StackVMLegalizerInfo(const StackVMSubtarget &ST)
    : ST(ST) {
  // The first rule that matches wins, and the scalar rules end in catch-alls.
  addVectorRules();
  addAtomicRules();
  addReferenceRules();
  if (ST.hasWideArithmetic())
    addWideRules(*this);
  addValueRules();
  addIntegerRules();
  addFloatRules();
  addMemoryRules();
  getLegacyLegalizerInfo().computeTables();
}

LegalizeRuleSet &StackVMLegalizerInfo::rules(unsigned Opcode, CustomStep Step) {
  if (Step)
    CustomSteps[Opcode] = Step;
  return getActionDefinitionsBuilder(Opcode);
}

bool StackVMLegalizerInfo::legalizeCustom(LegalizerHelper &Helper,
                                          MachineInstr &MI,
                                          LostDebugLocObserver &) const {
  if (ST.hasWideArithmetic() && legalizeWide(Helper.MIRBuilder, MI))
    return true;
  CustomStep Step = CustomSteps.lookup(MI.getOpcode());
  return Step && Step(Helper, MI);
}

LegalityPredicate StackVMLegalizerInfo::isAddress(unsigned Index) const {
  return [Index, Bits = ST.addressBits()](const LegalityQuery &Query) {
    LLT T = Query.Types[Index];
    return T.isPointer() && T.getSizeInBits() == Bits;
  };
}

bool StackVM::buildLibcall(MachineIRBuilder &B, const char *Name,
                           const CallLowering::ArgInfo &Result,
                           ArrayRef<CallLowering::ArgInfo> Arguments) {
  LostDebugLocObserver Unused("");
  return succeeded(
      createLibcall(B, Name, Result, Arguments, CallingConv::C, Unused));
}

SmallVector<Register, 4> StackVM::splitIntoWords(MachineIRBuilder &B,
                                                 Register Reg) {
  if (B.getMRI()->getType(Reg) == S64)
    return {Reg};
  SmallVector<Register, 4> Words;
  for (const MachineOperand &Word : B.buildUnmerge(S64, Reg)->defs())
    Words.push_back(Word.getReg());
  return Words;
}

/// Truncates a value of several words.
static bool truncateWords(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, ResultType, Source, SourceType] = MI.getFirst2RegLLTs();
  SmallVector<Register, 4> Words = splitIntoWords(B, Source);
  if (ResultType.getSizeInBits() <= 64)
    B.buildZExtOrTrunc(Result, Words.front());
  else
    B.buildMergeValues(
        Result, ArrayRef(Words).take_front(ResultType.getSizeInBits() / 64));
  return replaced(MI);
}

/// Extends a value to several words.
static bool extendToWords(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, ResultType, Source, SourceType] = MI.getFirst2RegLLTs();
  if (SourceType.getSizeInBits() < 64)
    Source = B.buildInstr(MI.getOpcode(), {S64}, {Source}).getReg(0);
  SmallVector<Register, 4> Words = splitIntoWords(B, Source);
  auto Fill = MI.getOpcode() == G_SEXT
                  ? B.buildAShr(S64, Words.back(), B.buildConstant(S64, 63))
                  : B.buildConstant(S64, 0);
  Words.resize(ResultType.getSizeInBits() / 64, Fill.getReg(0));
  B.buildMergeValues(Result, Words);
  return replaced(MI);
}

/// An undefined register may read differently each time, so it freezes to zero.
static bool legalizeFreeze(LegalizerHelper &Helper, MachineInstr &MI) {
  const MachineInstr *Source = &MI;
  do {
    Register Operand = Source->getOperand(Source->getNumDefs()).getReg();
    Source = Helper.MIRBuilder.getMRI()->getVRegDef(Operand);
  } while (is_contained({COPY, G_TRUNC, G_ANYEXT, G_PTRTOINT, G_INTTOPTR,
                         G_BITCAST, G_UNMERGE_VALUES},
                        Source->getOpcode()) ||
           (Source->isPHI() && Source->getNumOperands() == 3));
  if (Source->getOpcode() != G_IMPLICIT_DEF)
    return true;
  Helper.MIRBuilder.buildConstant(MI.getOperand(0), 0);
  return replaced(MI);
}

/// Whether the type \p Index is whole words, or less than one.
static LegalityPredicate isWordsOrLess(unsigned Index) {
  return [Index](const LegalityQuery &Query) {
    LLT T = Query.Types[Index];
    return T.isScalar() &&
           (T.getSizeInBits() < 64 || T.getSizeInBits() % 64 == 0);
  };
}

void StackVMLegalizerInfo::addValueRules() {
  for (unsigned Op : {G_CONSTANT, G_IMPLICIT_DEF, G_PHI})
    toWords(rules(Op).legalFor({S32, S64}).legalIf(isAddress(0)));
  toWords(rules(G_FREEZE, legalizeFreeze)
              .customFor({S32, S64})
              .customIf(isAddress(0)));
  toWords(rules(G_SELECT)
              .legalFor({{S32, S32}, {S64, S32}})
              .legalIf(all(isAddress(0), typeIs(1, S32))))
      .minScalar(1, S32);
  rules(G_BR).alwaysLegal();
  rules(G_BRCOND).legalFor({S32}).minScalar(0, S32);
  for (unsigned Op : {G_TRAP, G_DEBUGTRAP, G_UBSANTRAP})
    rules(Op).alwaysLegal();

  // Casts from or to other widths cancel in pairs as their neighbours are
  // widened or split. Those that are left to lower cross a word's boundary.
  auto CrossesWords = [](unsigned Wide) {
    return all(scalarWiderThan(Wide, 64), isWordsOrLess(0), isWordsOrLess(1));
  };
  rules(G_TRUNC, truncateWords)
      .legalIf(scalarNarrowerThan(1, 65))
      .customIf(CrossesWords(1))
      .lowerIf(isScalar(1));
  for (unsigned Op : {G_ANYEXT, G_ZEXT, G_SEXT})
    rules(Op, extendToWords).legalFor({{S64, S32}}).customIf(CrossesWords(0));
  rules(G_MERGE_VALUES).lowerIf(scalarNarrowerThan(1, 64)).legalIf(isScalar(1));
  rules(G_UNMERGE_VALUES).lowerIf(all(isScalar(1), scalarNarrowerThan(0, 64)));

  LLT Address = ST.addressType();
  for (unsigned Op :
       {G_FRAME_INDEX, G_GLOBAL_VALUE, G_STACKSAVE, G_STACKRESTORE})
    rules(Op).legalIf(isAddress(0));
  rules(G_ADDRSPACE_CAST).legalIf(all(isAddress(0), isAddress(1)));
  for (unsigned Op : {G_PTR_ADD, G_PTRMASK, G_INTTOPTR})
    rules(Op)
        .legalIf(all(isAddress(0), typeIs(1, Address)))
        .clampScalar(1, Address, Address);
  rules(G_PTRTOINT)
      .legalIf(all(typeIs(0, Address), isAddress(1)))
      .clampScalar(0, Address, Address);
}
