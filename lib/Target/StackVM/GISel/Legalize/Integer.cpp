/// \file
/// The rules for integer arithmetic. The machine has it for s32 and s64; the
/// runtime divides s128, and multiplies and shifts it where size matters most.

#include "GISel/Legalize/LegalizerInfo.h"
#include "Machine/Function.h"
#include "Markers/Markers.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

/// A call of the runtime is shorter, but returns its result through memory.
static bool prefersSpeed(const MachineFunction &MF) {
  return isOptimized(MF) && !MF.getFunction().hasOptSize();
}

static bool callsHighProduct(const MachineFunction &MF) {
  return MF.getFunction().hasFnAttribute(HighProductAttribute);
}

static bool legalizeWideProduct(LegalizerHelper &Helper, MachineInstr &MI) {
  if (prefersSpeed(*MI.getMF()) || callsHighProduct(*MI.getMF()))
    return succeeded(Helper.narrowScalar(MI, 0, S64));
  LostDebugLocObserver Unused("");
  return succeeded(Helper.libcall(MI, Unused));
}

/// Long multiplication of two digits by two, none of whose sums overflows.
static bool legalizeHighProduct(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, X, Y] = MI.getFirst3Regs();
  if (callsHighProduct(B.getMF())) {
    Type *Word = Type::getInt64Ty(B.getContext());
    return buildLibcall(B, HighProductFunction, {Result, Word, 0},
                        {{X, Word, 0}, {Y, Word, 1}}) &&
           replaced(MI);
  }
  if (!prefersSpeed(B.getMF()))
    return succeeded(Helper.lower(MI, 0, LLT()));

  auto Low = [&](SrcOp Word) { return B.buildZExtInReg(S64, Word, 32); };
  auto High = [&](SrcOp Word) {
    return B.buildLShr(S64, Word, B.buildConstant(S64, 32));
  };
  auto MultiplyAdd = [&](SrcOp Left, SrcOp Right, SrcOp Carry) {
    return B.buildAdd(S64, B.buildMul(S64, Left, Right), Carry);
  };
  auto X0 = Low(X), X1 = High(X), Y0 = Low(Y), Y1 = High(Y);
  auto First = MultiplyAdd(X1, Y0, High(B.buildMul(S64, X0, Y0)));
  auto Second = MultiplyAdd(X0, Y1, Low(First));
  auto Top = MultiplyAdd(X1, Y1, High(First));
  B.buildAdd(Result, Top, High(Second));
  return replaced(MI);
}

/// Picks \p Count of \p Words, starting at the one numbered \p First, by way of
/// memory.
static SmallVector<Register, 8> pickWords(LegalizerHelper &Helper,
                                          ArrayRef<Register> Words,
                                          Register First, unsigned Count) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  const auto &ST = StackVMSubtarget::of(B.getMF());
  MachinePointerInfo Where;
  auto Slot = Helper.createStackTemporary(TypeSize::getFixed(8 * Words.size()),
                                          Align(8), Where);
  B.buildInstr(LIFETIME_START).add(Slot->getOperand(1));
  for (auto [I, Word] : enumerate(Words))
    B.buildStore(Word, buildFieldAddress(B, Slot.getReg(0), 8 * I),
                 MachinePointerInfo(), Align(8));

  auto Offset = B.buildZExtOrTrunc(
      ST.addressType(), B.buildShl(S64, First, B.buildConstant(S64, 3)));
  Register Start = B.buildPtrAdd(ST.pointerType(), Slot, Offset).getReg(0);
  SmallVector<Register, 8> Picked;
  for (unsigned I = 0; I != Count; ++I)
    Picked.push_back(B.buildLoad(S64, buildFieldAddress(B, Start, 8 * I),
                                 MachinePointerInfo(), Align(8))
                         .getReg(0));
  B.buildInstr(LIFETIME_END).add(Slot->getOperand(1));
  return Picked;
}

/// Moves a window over the value and what is shifted in: first by whole words,
/// then by bits.
static bool shiftWords(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Value, Amount] = MI.getFirst3Regs();
  bool IsLeft = MI.getOpcode() == G_SHL;
  SmallVector<Register, 8> Words = splitIntoWords(B, Value);
  unsigned N = Words.size();
  auto Fill = MI.getOpcode() == G_ASHR
                  ? B.buildAShr(S64, Words.back(), B.buildConstant(S64, 63))
                  : B.buildConstant(S64, 0);
  Words.insert(IsLeft ? Words.begin() : Words.end(), N, Fill.getReg(0));

  // N is a power of two, so an `xor` counts from the other end.
  unsigned Flip = IsLeft ? N - 1 : 0;
  if (auto Known = getIConstantVRegValWithLookThrough(Amount, *B.getMRI())) {
    uint64_t Count = Known->Value.getLimitedValue(64 * N - 1);
    Amount = B.buildConstant(S64, Count % 64).getReg(0);
    Words.erase(Words.begin(), Words.begin() + ((Count / 64) ^ Flip));
  } else {
    Amount = B.buildZExtOrTrunc(S64, Amount).getReg(0);
    auto Whole = B.buildLShr(S64, Amount, B.buildConstant(S64, 6));
    Whole = B.buildAnd(S64, Whole, B.buildConstant(S64, N - 1));
    Whole = B.buildXor(S64, Whole, B.buildConstant(S64, Flip));
    Words = pickWords(Helper, Words, Whole.getReg(0), N + 1);
  }

  for (unsigned I = 0; I != N; ++I)
    Words[I] = B.buildInstr(IsLeft ? G_FSHL : G_FSHR, {S64},
                            {Words[I + 1], Words[I], Amount})
                   .getReg(0);
  B.buildMergeValues(Result, ArrayRef(Words).take_front(N));
  return replaced(MI);
}

static bool legalizeWideShift(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Value, Amount] = MI.getFirst3Regs();
  if (B.getMRI()->getType(Result) != S128)
    return shiftWords(Helper, MI);
  if (getIConstantVRegValWithLookThrough(Amount, *B.getMRI()))
    return succeeded(Helper.narrowScalar(MI, 0, S64));
  if (prefersSpeed(B.getMF())) {
    MI.getOperand(2).setReg(B.buildZExtOrTrunc(S64, Amount).getReg(0));
    return succeeded(Helper.narrowScalar(MI, 0, S64));
  }

  const char *Name = MI.getOpcode() == G_SHL    ? "__ashlti3"
                     : MI.getOpcode() == G_LSHR ? "__lshrti3"
                                                : "__ashrti3";
  Type *Wide = Type::getInt128Ty(B.getContext());
  Register Count = B.buildZExtOrTrunc(S32, Amount).getReg(0);
  return buildLibcall(B, Name, {Result, Wide, 0},
                      {{Value, Wide, 0},
                       {Count, Type::getInt32Ty(B.getContext()), 1}}) &&
         replaced(MI);
}

static bool legalizeFunnelShift(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, High, Low, Amount] = MI.getFirst4Regs();
  LLT T = B.getMRI()->getType(Result);
  unsigned Bits = T.getScalarSizeInBits();
  bool IsLeft = MI.getOpcode() == G_FSHL;
  if (High == Low && (T == S32 || T == S64)) {
    B.buildInstr(IsLeft ? G_ROTL : G_ROTR, {Result}, {High, Amount});
    return replaced(MI);
  }

  auto Known = getIConstantVRegValWithLookThrough(Amount, *B.getMRI());
  if (!Known)
    return succeeded(Helper.lowerFunnelShiftAsShifts(MI));
  auto Count = static_cast<unsigned>(Known->Value.urem(Bits));
  if (Count == 0) {
    B.buildCopy(Result, IsLeft ? High : Low);
    return replaced(MI);
  }
  unsigned Left = IsLeft ? Count : Bits - Count;
  auto Upper = B.buildShl(T, High, B.buildConstant(T, Left));
  B.buildOr(Result, Upper,
            B.buildLShr(T, Low, B.buildConstant(T, Bits - Left)));
  return replaced(MI);
}

static bool legalizeSignExtension(LegalizerHelper &Helper, MachineInstr &MI) {
  if (StackVMSubtarget::of(*MI.getMF()).hasSignExt() &&
      is_contained({8, 16, 32}, MI.getOperand(2).getImm()))
    return true;
  return succeeded(Helper.lower(MI, 0, LLT()));
}

/// Swaps neighbouring bytes, then pairs of bytes, and so on. Rotation does the
/// last step without masks.
static bool legalizeByteSwap(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Value] = MI.getFirst2Regs();
  LLT T = B.getMRI()->getType(Result);
  unsigned Bits = T.getSizeInBits();
  for (unsigned Step = 8; Step != Bits / 2; Step *= 2) {
    auto Amount = B.buildConstant(T, Step);
    auto Mask = B.buildConstant(
        T, APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Step, Step)));
    auto Up = B.buildShl(T, B.buildAnd(T, Value, Mask), Amount);
    auto Down = B.buildAnd(T, B.buildLShr(T, Value, Amount), Mask);
    Value = B.buildOr(T, Up, Down).getReg(0);
  }
  B.buildRotateLeft(Result, Value, B.buildConstant(T, Bits / 2));
  return replaced(MI);
}

static LegalizeMutation halve(unsigned Index) {
  return [Index](const LegalityQuery &Query) {
    return std::pair(Index, Query.Types[Index].divide(2));
  };
}

void StackVMLegalizerInfo::addIntegerRules() {
  for (unsigned Op : {G_ADD, G_SUB, G_AND, G_OR, G_XOR})
    toWords(rules(Op).legalFor({S32, S64}));
  toWords(
      rules(G_MUL, legalizeWideProduct).legalFor({S32, S64}).customFor({S128}));
  rules(G_UMULH, legalizeHighProduct).customFor({S64});
  for (unsigned Op : {G_SDIV, G_UDIV, G_SREM, G_UREM})
    toWords(rules(Op).legalFor({S32, S64}).libcallFor({S128}));
  toWords(rules(G_ICMP)
              .legalFor({{S32, S32}, {S32, S64}})
              .legalIf(all(typeIs(0, S32), isAddress(1)))
              .minScalar(0, S32),
          1);
  toWords(rules(G_SEXT_INREG, legalizeSignExtension).customFor({S32, S64}));

  for (unsigned Op : {G_SHL, G_LSHR, G_ASHR})
    rules(Op, legalizeWideShift)
        .legalFor({{S32, S32}, {S64, S64}})
        .widenScalarToNextPow2(0, 32)
        .minScalar(0, S32)
        .customIf(scalarWiderThan(0, 64))
        .widenScalarToNextPow2(1, 32)
        .maxScalar(1, S64)
        .scalarSameSizeAs(1, 0);
  for (unsigned Op : {G_ROTL, G_ROTR})
    rules(Op).legalFor({{S32, S32}, {S64, S64}});
  for (unsigned Op : {G_FSHL, G_FSHR})
    rules(Op, legalizeFunnelShift).customIf(isScalar(0));

  for (unsigned Op : {G_CTLZ, G_CTTZ, G_CTPOP})
    rules(Op)
        .legalFor({{S32, S32}, {S64, S64}})
        .widenScalarToNextPow2(1, 32)
        .minScalar(1, S32)
        .narrowScalarIf(scalarWiderThan(1, 64), halve(1))
        .scalarSameSizeAs(0, 1);
  for (unsigned Op : {G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF})
    rules(Op).lower();
  toWords(rules(G_BSWAP, legalizeByteSwap).customFor({S32, S64}));
  toWords(rules(G_BITREVERSE).lowerFor({S32, S64}));

  // Carries chain across words.
  for (unsigned Op : {G_UADDO, G_USUBO, G_UADDE, G_USUBE})
    toWords(rules(Op).lowerIf(typeInSet(0, {S32, S64})));

  // These become plain operations of their container's width.
  for (unsigned Op : {G_SADDO, G_SSUBO, G_UMULO, G_SMULO, G_UMULH, G_SMULH,
                      G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABS, G_UADDSAT,
                      G_SADDSAT, G_USUBSAT, G_SSUBSAT, G_USHLSAT, G_SSHLSAT})
    rules(Op).widenScalarToNextPow2(0, 32).minScalar(0, S32).lower();
  for (unsigned Op : {G_SCMP, G_UCMP, G_SDIVREM, G_UDIVREM, G_ABDS, G_ABDU})
    rules(Op).lower();
}
