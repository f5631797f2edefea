/// \file
/// Selects the vector instructions that patterns cannot say.

#include "GISel/Generic.h"
#include "GISel/Select/Select.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"

using namespace llvm;
using namespace llvm::StackVM;

/// A load is not sought further from its user, to keep the time linear.
constexpr unsigned MaxLoadDistance = 48;

namespace {

/// The accesses to lanes of one width. Zero stands for one that does not exist.
struct LaneAccesses {
  unsigned Splat, Load, Store, Zero, ExtendSigned, ExtendUnsigned;
};

class VectorSelector {
public:
  explicit VectorSelector(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        TII(*MI.getMF()->getSubtarget().getInstrInfo()) {}

  bool select();

private:
  Register reg(unsigned Index) const { return MI.getOperand(Index).getReg(); }
  MachineInstr &defOf(Register Reg) const { return *MRI.getVRegDef(Reg); }
  unsigned laneBits(Register Reg) const {
    return MRI.getType(Reg).getScalarSizeInBits();
  }
  int64_t immediate(Register Reg) const {
    return constantOf(Reg, MRI)->getSExtValue();
  }
  bool finish() {
    MI.eraseFromParent();
    return true;
  }

  const GAnyLoad *foldableLoad(Register Value, unsigned Bits) const;
  MachineInstrBuilder buildAccess(unsigned Opcode, Register Address,
                                  Align Hint);
  MachineInstrBuilder buildAccess(unsigned Opcode, const GLoadStore &Access);
  bool selectSplat();
  bool selectExtension();
  bool selectReplacement();
  bool selectStore();
  bool selectShuffle();
  bool selectTruthTest();
  bool selectHalfAccess();

  MachineInstr &MI;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
};

} // namespace

static const LaneAccesses &accessesTo(unsigned LaneBits) {
  static constexpr LaneAccesses Table[] = {
      {V128_LOAD8_SPLAT, V128_LOAD8_LANE, V128_STORE8_LANE, 0,
       I16X8_LOAD_EXTEND_S, I16X8_LOAD_EXTEND_U},
      {V128_LOAD16_SPLAT, V128_LOAD16_LANE, V128_STORE16_LANE, 0,
       I32X4_LOAD_EXTEND_S, I32X4_LOAD_EXTEND_U},
      {V128_LOAD32_SPLAT, V128_LOAD32_LANE, V128_STORE32_LANE, V128_LOAD32_ZERO,
       I64X2_LOAD_EXTEND_S, I64X2_LOAD_EXTEND_U},
      {V128_LOAD64_SPLAT, V128_LOAD64_LANE, V128_STORE64_LANE, V128_LOAD64_ZERO,
       0, 0},
  };
  return Table[Log2_32(LaneBits / 8)];
}

/// The load of \p Bits that yields \p Value, if MI may do it instead.
const GAnyLoad *VectorSelector::foldableLoad(Register Value,
                                             unsigned Bits) const {
  const auto *Load = dyn_cast<GAnyLoad>(&defOf(Value));
  if (!Load || !Load->isSimple() || Load->getParent() != MI.getParent() ||
      Load->getMemSizeInBits() != Bits || !MRI.hasOneNonDBGUse(Value))
    return nullptr;
  unsigned Distance = 0;
  for (const MachineInstr &Between : instructionsWithoutDebug(
           std::next(Load->getIterator()), std::as_const(MI).getIterator()))
    if (++Distance > MaxLoadDistance || Between.isLoadFoldBarrier() ||
        Between.isLifetimeMarker() || Between.hasOrderedMemoryRef())
      return nullptr;
  return Load;
}

/// Builds an access with the result of MI, up to its address.
MachineInstrBuilder VectorSelector::buildAccess(unsigned Opcode,
                                                Register Address, Align Hint) {
  auto Built = BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(Opcode));
  if (MI.getNumExplicitDefs() != 0)
    Built.addDef(reg(0));
  auto [Base, Symbol, Offset] = matchAddress(Address, MRI);
  Built.addImm(Log2(Hint));
  if (Symbol)
    Built.addGlobalAddress(Symbol, static_cast<int64_t>(Offset));
  else
    Built.addImm(static_cast<int64_t>(Offset));
  return Built.addUse(Base);
}

MachineInstrBuilder VectorSelector::buildAccess(unsigned Opcode,
                                                const GLoadStore &Access) {
  Align Natural(Access.getMemSize().getValue());
  return buildAccess(Opcode, Access.getPointerReg(),
                     std::min(Access.getAlign(), Natural))
      .cloneMemRefs(Access);
}

bool VectorSelector::selectSplat() {
  const GAnyLoad *Load = foldableLoad(reg(1), laneBits(reg(0)));
  return Load && buildAccess(accessesTo(laneBits(reg(0))).Splat, *Load) &&
         finish();
}

/// A vector of 64 bits is loaded as a splat of them.
bool VectorSelector::selectExtension() {
  Register Source = reg(1);
  if (defOf(Source).getOpcode() == G_BITCAST && MRI.hasOneNonDBGUse(Source))
    Source = defOf(Source).getOperand(1).getReg();
  if (defOf(Source).getOpcode() != G_STACKVM_SPLAT || laneBits(Source) != 64 ||
      !MRI.hasOneNonDBGUse(Source))
    return false;
  const GAnyLoad *Load = foldableLoad(defOf(Source).getOperand(1).getReg(), 64);
  const LaneAccesses &Accesses = accessesTo(laneBits(reg(1)));
  return Load &&
         buildAccess(MI.getOpcode() == G_STACKVM_EXTEND_LOW_S
                         ? Accesses.ExtendSigned
                         : Accesses.ExtendUnsigned,
                     *Load) &&
         finish();
}

bool VectorSelector::selectReplacement() {
  const GAnyLoad *Load = foldableLoad(reg(3), laneBits(reg(0)));
  if (!Load)
    return false;
  const LaneAccesses &Accesses = accessesTo(laneBits(reg(0)));
  const MachineInstr &Vector = defOf(reg(1));
  bool IsZero = Vector.getOpcode() == G_STACKVM_CONSTANT &&
                immediate(Vector.getOperand(1).getReg()) == 0 &&
                immediate(Vector.getOperand(2).getReg()) == 0;
  if (IsZero && immediate(reg(2)) == 0 && Accesses.Zero)
    buildAccess(Accesses.Zero, *Load);
  else
    buildAccess(Accesses.Load, *Load).addUse(reg(1)).addImm(immediate(reg(2)));
  return finish();
}

bool VectorSelector::selectStore() {
  const auto &Store = cast<GStore>(MI);
  const MachineInstr &Lane = defOf(Store.getValueReg());
  if (Lane.getOpcode() != G_STACKVM_EXTRACT_LANE || Store.isAtomic())
    return false;
  auto [Value, Vector, Index] = Lane.getFirst3Regs();
  if (Store.getMemSizeInBits() != laneBits(Vector) ||
      !MRI.hasOneNonDBGUse(Value))
    return false;
  buildAccess(accessesTo(laneBits(Vector)).Store, Store)
      .addUse(Vector)
      .addImm(immediate(Index));
  return finish();
}

bool VectorSelector::selectShuffle() {
  auto Shuffle = BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                         TII.get(I8X16_SHUFFLE), reg(0))
                     .addUse(reg(1))
                     .addUse(reg(2));
  ArrayRef<int> Mask = MI.getOperand(3).getShuffleMask();
  unsigned Bytes = laneBits(reg(0)) / 8;
  // Engines are quickest with whole words, so unused bytes make up words.
  for (unsigned I = 0; I != 16; ++I)
    Shuffle.addImm(Mask[I / Bytes] < 0 ? I % std::max(Bytes, 4U)
                                       : Mask[I / Bytes] * Bytes + I % Bytes);
  return finish();
}

/// `any_true` and `all_true` yield zero or one, so need no test against zero.
bool VectorSelector::selectTruthTest() {
  const auto *Source = dyn_cast<GIntrinsic>(&defOf(reg(2)));
  const APInt *Other = constantOf(reg(3), MRI);
  if (!Source || !Other || !Other->isZero() ||
      cast<GICmp>(MI).getCond() != CmpInst::ICMP_NE ||
      !(Source->is(Intrinsic::wasm_anytrue) ||
        Source->is(Intrinsic::wasm_alltrue)))
    return false;
  replaceWithValue(MI, reg(2));
  return true;
}

bool VectorSelector::selectHalfAccess() {
  Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID();
  if (ID == Intrinsic::wasm_loadf16_f32)
    return buildAccess(F32_LOAD_F16, reg(2), Align(2)) && finish();
  return ID == Intrinsic::wasm_storef16_f32 &&
         buildAccess(F32_STORE_F16, reg(2), Align(2)).addUse(reg(1)) &&
         finish();
}

bool VectorSelector::select() {
  switch (MI.getOpcode()) {
  case G_BITCAST:
    if (!MRI.getType(reg(0)).isVector())
      return false;
    replaceWithValue(MI, reg(1));
    return true;
  case G_SHUFFLE_VECTOR:
    return selectShuffle();
  case G_STACKVM_SPLAT:
    return selectSplat();
  case G_STACKVM_EXTEND_LOW_S:
  case G_STACKVM_EXTEND_LOW_U:
    return selectExtension();
  case G_STACKVM_REPLACE_LANE:
    return selectReplacement();
  case G_ICMP:
    return selectTruthTest();
  case G_STORE:
    return selectStore();
  case G_INTRINSIC_W_SIDE_EFFECTS:
    return StackVMSubtarget::of(*MI.getMF()).hasFP16() && selectHalfAccess();
  default:
    return false;
  }
}

bool StackVM::selectVector(MachineInstr &MI) {
  return VectorSelector(MI).select();
}
