/// \file
/// The rules for loads, stores, bulk memory and the stack. Any alignment will
/// do; the machine accesses 1, 2, 4 or 8 bytes at a time, or a v128.

#include "GISel/Legalize/LegalizerInfo.h"
#include "GISel/Translate/CallLowering.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

constexpr LLT V2S64 = LLT::fixed_vector(2, S64);

namespace {

/// Memory that is being accessed a piece at a time.
struct Region {
  MachineIRBuilder &B;
  Register Base;
  const MachineMemOperand &Whole;

  MachineMemOperand &piece(uint64_t Offset, unsigned Bytes) const {
    return *B.getMF().getMachineMemOperand(
        &Whole, static_cast<int64_t>(Offset),
        Bytes == 16 ? V2S64 : LLT::scalar(8 * Bytes));
  }

  Register load(LLT T, uint64_t Offset, unsigned Bytes,
                unsigned Extending = G_ZEXTLOAD) const {
    Register Address = buildFieldAddress(B, Base, Offset);
    return B
        .buildLoadInstr(T.getSizeInBytes() == Bytes ? G_LOAD : Extending, T,
                        Address, piece(Offset, Bytes))
        .getReg(0);
  }

  void store(Register Value, uint64_t Offset, unsigned Bytes) const {
    B.buildStore(Value, buildFieldAddress(B, Base, Offset),
                 piece(Offset, Bytes));
  }
};

struct Piece {
  uint64_t Offset;
  unsigned Bytes;

  LLT type() const { return Bytes == 16 ? V2S64 : Bytes == 8 ? S64 : S32; }
};

} // namespace

/// Covers \p Size bytes with pieces, largest first. If they \p MayOverlap, one
/// more of the larger ones replaces several small ones.
static SmallVector<Piece, 8> cutIntoPieces(uint64_t Size, bool MayOverlap,
                                           unsigned Widest = 8) {
  SmallVector<Piece, 8> Pieces;
  for (uint64_t Offset = 0; Offset < Size; Offset += Pieces.back().Bytes) {
    auto Left =
        static_cast<unsigned>(std::min<uint64_t>(Size - Offset, Widest));
    if (MayOverlap && Offset != 0)
      Pieces.push_back(
          {std::min(Offset, Size - bit_ceil(Left)), bit_ceil(Left)});
    else
      Pieces.push_back({Offset, bit_floor(Left)});
  }
  return Pieces;
}

static bool splitLoad(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto &Load = cast<GAnyLoad>(MI);
  Region Memory{B, Load.getPointerReg(), Load.getMMO()};
  LLT T = B.getMRI()->getType(Load.getDstReg()), Word = T == S32 ? S32 : S64;
  uint64_t Size = Load.getMemSize().getValue();
  bool IsSigned = isa<GSExtLoad>(Load);

  SmallVector<Register, 4> Words;
  for (auto [Offset, Bytes] : cutIntoPieces(Size, /*MayOverlap=*/false)) {
    Register Value = Memory.load(
        Word, Offset, Bytes,
        IsSigned && Offset + Bytes == Size ? G_SEXTLOAD : G_ZEXTLOAD);
    if (int64_t Shift = static_cast<int64_t>(Offset % 8) * 8) {
      auto Shifted = B.buildShl(Word, Value, B.buildConstant(Word, Shift));
      Value = B.buildOr(Word, Words.pop_back_val(), Shifted).getReg(0);
    }
    Words.push_back(Value);
  }
  if (T == Word) {
    B.buildCopy(Load.getDstReg(), Words.front());
    return replaced(MI);
  }
  auto Fill = IsSigned
                  ? B.buildAShr(S64, Words.back(), B.buildConstant(S64, 63))
                  : B.buildConstant(S64, 0);
  Words.resize(T.getSizeInBits() / 64, Fill.getReg(0));
  B.buildMergeValues(Load.getDstReg(), Words);
  return replaced(MI);
}

static bool splitStore(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto &Store = cast<GStore>(MI);
  Region Memory{B, Store.getPointerReg(), Store.getMMO()};
  SmallVector<Register, 4> Words = {Store.getValueReg()};
  LLT Word = B.getMRI()->getType(Words.front()) == S32 ? S32 : S64;
  if (Word == S64)
    Words = splitIntoWords(B, Store.getValueReg());

  for (auto [Offset, Bytes] :
       cutIntoPieces(Store.getMemSize().getValue(), /*MayOverlap=*/false)) {
    Register Value = Words[Offset / 8];
    if (int64_t Shift = static_cast<int64_t>(Offset % 8) * 8)
      Value = B.buildLShr(Word, Value, B.buildConstant(Word, Shift)).getReg(0);
    Memory.store(Value, Offset, Bytes);
  }
  return replaced(MI);
}

/// Builds a value of type \p T that repeats the low byte of \p Byte.
static Register buildSplat(MachineIRBuilder &B, Register Byte, Piece P) {
  LLT T = P.type();
  if (T.isVector())
    return B.buildInstr(G_STACKVM_SPLAT, {T}, {buildSplat(B, Byte, {0, 8})})
        .getReg(0);
  unsigned Bits = 8 * P.Bytes;
  if (auto Known = getIConstantVRegValWithLookThrough(Byte, *B.getMRI()))
    return B
        .buildConstant(T, APInt::getSplat(Bits, Known->Value.trunc(8))
                              .sext(T.getSizeInBits()))
        .getReg(0);
  auto Low = B.buildZExtInReg(T, B.buildAnyExtOrTrunc(T, Byte), 8);
  APInt Ones = APInt::getSplat(T.getSizeInBits(), APInt(8, 1));
  return B.buildMul(T, Low, B.buildConstant(T, Ones)).getReg(0);
}

static void expandBulkOperation(MachineIRBuilder &B, MachineInstr &MI,
                                ArrayRef<Piece> Pieces) {
  auto [To, From] = MI.getFirst2Regs();
  Region Target{B, To, *MI.memoperands().front()};
  if (MI.getOpcode() == G_MEMSET) {
    SmallDenseMap<unsigned, Register, 4> Splats;
    for (Piece P : Pieces) {
      Register &Splat = Splats[P.Bytes];
      if (!Splat)
        Splat = buildSplat(B, From, P);
      Target.store(Splat, P.Offset, P.Bytes);
    }
    return;
  }

  // Where the regions may overlap, all is read before any is written.
  Region Source{B, From, *MI.memoperands().back()};
  size_t Batch = MI.getOpcode() == G_MEMMOVE ? Pieces.size() : 1;
  for (; !Pieces.empty(); Pieces = Pieces.drop_front(Batch)) {
    SmallVector<Register, 8> Values;
    for (Piece P : Pieces.take_front(Batch))
      Values.push_back(Source.load(P.type(), P.Offset, P.Bytes));
    for (auto [Value, P] : reverse(zip(Values, Pieces.take_front(Batch))))
      Target.store(Value, P.Offset, P.Bytes);
  }
}

/// The most accesses that are worth it in place of one bulk operation, which
/// engines run as a call.
static unsigned maxInlineAccesses(const MachineFunction &MF) {
  if (MF.getFunction().hasMinSize())
    return 1;
  return MF.getFunction().hasOptSize() ? 4 : 8;
}

static bool legalizeBulkOperation(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  MachineRegisterInfo &MRI = *B.getMRI();
  const auto &ST = StackVMSubtarget::of(B.getMF());
  auto [To, From, Length] = MI.getFirst3Regs();

  if (auto Known = getIConstantVRegValWithLookThrough(Length, MRI)) {
    uint64_t Size = Known->Value.getZExtValue();
    bool MustExpand =
        MI.getOpcode() == G_MEMCPY_INLINE && !ST.hasBulkMemoryOpt();
    unsigned Widest = ST.hasSIMD128() ? 16 : 8;
    if (MustExpand || Size <= uint64_t{Widest} * maxInlineAccesses(B.getMF())) {
      bool IsVolatile =
          any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isVolatile));
      expandBulkOperation(B, MI, cutIntoPieces(Size, !IsVolatile, Widest));
      return replaced(MI);
    }
  }

  bool IsFill = MI.getOpcode() == G_MEMSET;
  if (IsFill && MRI.getType(From) != S32) {
    Helper.Observer.changingInstr(MI);
    Helper.widenScalarSrc(MI, S32, 1, G_ANYEXT);
    Helper.Observer.changedInstr(MI);
    return true;
  }
  if (ST.hasBulkMemoryOpt())
    return true;

  // Unlike the intrinsics these return a pointer, and the linker checks types.
  const char *Name = IsFill                        ? "memset"
                     : MI.getOpcode() == G_MEMMOVE ? "memmove"
                                                   : "memcpy";
  Type *Pointer = PointerType::getUnqual(B.getContext());
  Type *Source = IsFill ? Type::getInt32Ty(B.getContext()) : Pointer;
  Type *Size = Type::getIntNTy(B.getContext(), ST.addressBits());
  return buildLibcall(
             B, Name,
             {MRI.createGenericVirtualRegister(ST.pointerType()), Pointer, 0},
             {{To, Pointer, 0}, {From, Source, 1}, {Length, Size, 2}}) &&
         replaced(MI);
}

static bool legalizeDynamicAlloca(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Pointer, Size, Integer] = MI.getFirst2RegLLTs();
  auto Top = B.buildPtrToInt(Integer, B.buildInstr(G_STACKSAVE, {Pointer}, {}));
  Top = B.buildSub(Integer, Top, Size);
  // The size is already a multiple of the stack's own alignment.
  if (int64_t Alignment = MI.getOperand(2).getImm(); Alignment > 1)
    Top = B.buildAnd(Integer, Top, B.buildConstant(Integer, -Alignment));
  B.buildIntToPtr(Result, Top);
  B.buildInstr(G_STACKRESTORE, {}, {Result});
  return replaced(MI);
}

/// A `va_list` is a pointer to the next argument.
static bool legalizeVAStart(LegalizerHelper &Helper, MachineInstr &MI) {
  Helper.MIRBuilder.buildStore(variadicArguments(*MI.getMF()),
                               MI.getOperand(0).getReg(), MachinePointerInfo(),
                               MI.memoperands().front()->getAlign());
  return replaced(MI);
}

static bool dropHint(LegalizerHelper &, MachineInstr &MI) {
  return replaced(MI);
}

void StackVMLegalizerInfo::addMemoryRules() {
  auto IsOneAccess = [AddressBits =
                          ST.addressBits()](const LegalityQuery &Query) {
    LLT T = Query.Types[0];
    unsigned Bits = Query.MMODescrs[0].MemoryTy.getSizeInBits();
    return (T == S32 || T == S64 || (T.isPointer() && Bits == AddressBits)) &&
           Bits >= 8 && has_single_bit(Bits);
  };
  for (unsigned Op : {G_LOAD, G_SEXTLOAD, G_ZEXTLOAD, G_STORE})
    rules(Op, Op == G_STORE ? splitStore : splitLoad)
        .legalIf(IsOneAccess)
        .widenScalarToNextPow2(0, 32)
        .minScalar(0, S32)
        .customIf(isScalar(0));

  for (unsigned Op : {G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET})
    rules(Op, legalizeBulkOperation).custom();
  rules(G_DYN_STACKALLOC, legalizeDynamicAlloca).custom();
  rules(G_VASTART, legalizeVAStart).custom();
  rules(G_PREFETCH, dropHint).custom();
}
