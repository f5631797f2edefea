#include "GISel/RegBank/RegisterBankInfo.h"
#include "GISel/Generic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"

#define GET_TARGET_REGBANK_IMPL
#include "StackVMGenRegisterBank.inc"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// The kinds of an instruction's first operand, of its last, and of the others.
struct Kinds {
  Kind First, Others, Last = Others;
};

} // namespace

/// The kind of a lane of the vector that is the operand \p Index.
static Kind laneKind(const MachineInstr &MI, unsigned Index) {
  LLT T = MI.getMF()->getRegInfo().getType(MI.getOperand(Index).getReg());
  return T.getScalarSizeInBits() < 32 ? Kind::Integer : Kind::Either;
}

static Kinds kindsOf(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::wasm_trunc_signed:
  case Intrinsic::wasm_trunc_unsigned:
  case Intrinsic::wasm_trunc_saturate_signed:
  case Intrinsic::wasm_trunc_saturate_unsigned:
  case Intrinsic::wasm_splat_f16x8:
  case Intrinsic::wasm_replace_lane_f16x8:
    return {Kind::Integer, Kind::Integer, Kind::Float};
  case Intrinsic::wasm_extract_lane_f16x8:
  case Intrinsic::wasm_loadf16_f32:
    return {Kind::Float, Kind::Integer};
  case Intrinsic::wasm_storef16_f32:
    return {Kind::Integer, Kind::Float, Kind::Integer};
  default:
    return {Kind::Integer, Kind::Integer};
  }
}

static Kinds kindsOf(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_FCONSTANT:
  case G_FADD:
  case G_FSUB:
  case G_FMUL:
  case G_FDIV:
  case G_FSQRT:
  case G_FNEG:
  case G_FABS:
  case G_FCOPYSIGN:
  case G_FCEIL:
  case G_FFLOOR:
  case G_FRINT:
  case G_FNEARBYINT:
  case G_INTRINSIC_TRUNC:
  case G_INTRINSIC_ROUNDEVEN:
  case G_FMINIMUM:
  case G_FMAXIMUM:
  case G_FPEXT:
  case G_FPTRUNC:
    return {Kind::Float, Kind::Float};
  case G_SITOFP:
  case G_UITOFP:
    return {Kind::Float, Kind::Integer};
  case G_FCMP:
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return {Kind::Integer, Kind::Float};
  case G_PHI:
  case G_SELECT:
  case G_FREEZE:
  case G_IMPLICIT_DEF:
  case COPY:
    return {Kind::Either, Kind::Either};
  case G_LOAD:
  case G_STORE: {
    // Only integers have narrow and atomic accesses.
    const auto &Access = cast<GLoadStore>(MI);
    LLT T = MI.getMF()->getRegInfo().getType(Access.getReg(0));
    bool IsPlain = Access.getMMO().getMemoryType() == T && !Access.isAtomic();
    return {IsPlain ? Kind::Either : Kind::Integer, Kind::Integer};
  }
  case G_INTRINSIC:
  case G_INTRINSIC_W_SIDE_EFFECTS:
    return kindsOf(cast<GIntrinsic>(MI).getIntrinsicID());
  case G_STACKVM_EXTRACT_LANE:
    return {laneKind(MI, 1), Kind::Integer};
  case G_STACKVM_SPLAT:
  case G_STACKVM_REPLACE_LANE:
    return {Kind::Integer, Kind::Integer, laneKind(MI, 0)};
  default:
    return {Kind::Integer, Kind::Integer};
  }
}

bool StackVMRegisterBankInfo::mayNeedFloat(const MachineInstr &MI) {
  if (spellsTypes(MI))
    return std::strpbrk(MI.getOperand(MI.getNumOperands() - 1).getSymbolName(),
                        "fF") != nullptr;
  if (isa<GLoadStore>(MI))
    return false;
  auto [First, Others, Last] = kindsOf(MI);
  return is_contained({First, Others, Last}, Kind::Float);
}

void StackVMRegisterBankInfo::forEachKind(
    const MachineInstr &MI, function_ref<void(unsigned, Kind)> Visit) {
  bool IsSpelled = spellsTypes(MI);
  unsigned NumDefs = IsSpelled ? MI.getNumExplicitDefs() : 0;
  auto [First, Others, Last] = kindsOf(MI);
  for (auto [Index, Operand] : enumerate(MI.operands())) {
    if (!Operand.isReg() || !Operand.getReg())
      continue;
    Kind K = Index + 1 == MI.getNumOperands() ? Last : Others;
    if (Index == 0)
      K = First;
    if (MI.getOpcode() == G_SELECT && Index == 1) {
      K = Kind::Integer;
    } else if (IsSpelled && !(MI.isCall() && Index == NumDefs)) {
      ValType T = spelledType(MI, NumDefs, Index);
      K = T == ValType::F32 || T == ValType::F64 ? Kind::Float : Kind::Integer;
    }
    Visit(Index, K);
  }
}

const RegisterBank &StackVMRegisterBankInfo::bankFor(LLT T,
                                                     bool IsFloat) const {
  if (T.isVector())
    return getRegBank(VectorRegBankID);
  if (T.isPointer() && referenceTypeOf(T.getAddressSpace()))
    return getRegBank(ReferenceRegBankID);
  return getRegBank(IsFloat && !T.isPointer() ? FloatRegBankID : IntRegBankID);
}

const TargetRegisterClass *
StackVMRegisterBankInfo::classFor(LLT T, const RegisterBank &Bank) {
  unsigned Bits = T.getSizeInBits();
  if (Bank.getID() == VectorRegBankID)
    return Bits == 128 ? &V128RegClass : nullptr;
  if (Bank.getID() == ReferenceRegBankID)
    return infoOf(*referenceTypeOf(T.getAddressSpace())).Class;
  bool IsFloat = Bank.getID() == FloatRegBankID;
  if (Bits == 32)
    return IsFloat ? &F32RegClass : &I32RegClass;
  if (Bits == 64)
    return IsFloat ? &F64RegClass : &I64RegClass;
  return nullptr;
}

/// Whether the value in \p Reg is known to be, or is used as, a float.
static bool looksLikeFloat(Register Reg, const MachineRegisterInfo &MRI) {
  if (const RegisterBank *Bank = MRI.getRegBankOrNull(Reg))
    return Bank->getID() == FloatRegBankID;
  bool IsFloat = false;
  for (const MachineOperand &Use : MRI.use_nodbg_operands(Reg))
    StackVMRegisterBankInfo::forEachKind(
        *Use.getParent(), [&](unsigned I, Kind K) {
          IsFloat |= K == Kind::Float && I == Use.getOperandNo();
        });
  return IsFloat;
}

const RegisterBankInfo::InstructionMapping &
StackVMRegisterBankInfo::getInstrMapping(const MachineInstr &MI) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  bool EitherIsFloat = false;
  forEachKind(MI, [&](unsigned Index, Kind K) {
    if (K == Kind::Either)
      EitherIsFloat |= looksLikeFloat(MI.getOperand(Index).getReg(), MRI);
  });

  SmallVector<const ValueMapping *, 4> Operands(MI.getNumOperands());
  forEachKind(MI, [&](unsigned Index, Kind K) {
    LLT T = MRI.getType(MI.getOperand(Index).getReg());
    bool IsFloat = K == Kind::Either ? EitherIsFloat : K == Kind::Float;
    Operands[Index] =
        &getValueMapping(0, T.getSizeInBits(), bankFor(T, IsFloat));
  });
  return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                               getOperandsMapping(Operands), Operands.size());
}
