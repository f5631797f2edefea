/// \file
/// Lets accesses that lie near each other share one address.
///
/// An access's offset is unsigned and does not wrap, so the selector can fold
/// only an addition that is known not to. That leaves out negative constants,
/// and those that are added to an index, as in an unrolled loop. But two
/// accesses through one pointer are to one object, so the higher address is
/// the lower plus their distance, without wrapping.
///
///   G_LOAD (%p + (%i << 2))                 %a = %p + (%i << 2)
///   G_LOAD (%p + ((%i + 1) << 2))     =>    G_LOAD %a
///                                           G_LOAD (%a +nuw 4)
///
/// The lowest access may come later than the others, provided that no call
/// could keep it from running.

#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

/// How many instructions of an address are looked at.
constexpr unsigned MaxSteps = 10;

/// How many blocks back an address may come from.
constexpr unsigned MaxBlocks = 4;

/// An offset of this size takes as many bytes as sharing saves.
constexpr int64_t MaxDistance = 1 << 14;

namespace {

/// A pointer, and up to two indices, each with its factor.
using Variables = std::tuple<Register, Register, uint64_t, Register, uint64_t>;

/// An address, as its variable part and a constant.
struct Sum {
  Variables Parts;
  /// Modulo the size of memory.
  uint64_t Constant = 0;

  bool addIndex(Register Index, uint64_t Factor) {
    auto &[Pointer, First, FirstFactor, Second, SecondFactor] = Parts;
    if (Second)
      return false;
    (First ? Second : First) = Index;
    (Second ? SecondFactor : FirstFactor) = Factor;
    if (Second && Second < First) {
      std::swap(First, Second);
      std::swap(FirstFactor, SecondFactor);
    }
    return true;
  }
};

struct Access {
  GLoadStore *MI;
  Variables Parts;
  int64_t Offset;
};

/// An address that has been accessed, or is about to be.
struct Anchor {
  Register Address;
  int64_t Offset;
  const MachineBasicBlock *Block;
};

} // namespace

/// Adds \p Factor times \p Value to \p Total. Returns false if that has too
/// many variables.
static bool addTerms(Sum &Total, Register Value, uint64_t Factor,
                     unsigned &Steps, const MachineRegisterInfo &MRI) {
  const MachineInstr &Def = *MRI.getVRegDef(Value);
  unsigned Opcode = ++Steps > MaxSteps ? +COPY : Def.getOpcode();
  if (Opcode == G_CONSTANT) {
    Total.Constant += Factor * Def.getOperand(1).getCImm()->getZExtValue();
    return true;
  }
  if (Opcode == G_ADD ||
      (Opcode == G_OR && Def.getFlag(MachineInstr::Disjoint)))
    return addTerms(Total, Def.getOperand(1).getReg(), Factor, Steps, MRI) &&
           addTerms(Total, Def.getOperand(2).getReg(), Factor, Steps, MRI);
  if (Opcode == G_SHL || Opcode == G_MUL)
    if (const APInt *Right = constantOf(Def.getOperand(2).getReg(), MRI);
        Right && (Opcode == G_MUL || Right->ult(Right->getBitWidth())))
      return addTerms(Total, Def.getOperand(1).getReg(),
                      Opcode == G_MUL ? Factor * Right->getZExtValue()
                                      : Factor << Right->getZExtValue(),
                      Steps, MRI);
  return Total.addIndex(Value, Factor);
}

static std::optional<Access> asAccess(MachineInstr &MI,
                                      const MachineRegisterInfo &MRI) {
  auto *Memory = dyn_cast<GLoadStore>(&MI);
  if (!Memory || Memory->getMMO().getAddrSpace() != 0)
    return std::nullopt;
  Sum Total;
  unsigned Steps = 0;
  Register Pointer = Memory->getPointerReg();
  for (const MachineInstr *Def = MRI.getVRegDef(Pointer);
       Def->getOpcode() == G_PTR_ADD && Steps < MaxSteps;
       Def = MRI.getVRegDef(Pointer = Def->getOperand(1).getReg()))
    if (!addTerms(Total, Def->getOperand(2).getReg(), 1, Steps, MRI))
      return std::nullopt;
  int64_t Offset =
      SignExtend64(Total.Constant, MRI.getType(Pointer).getSizeInBits());
  // The selector does as well for a field of a struct.
  if (!isInt<31>(Offset) || (!std::get<1>(Total.Parts) && Offset >= 0))
    return std::nullopt;
  unsigned Kind = MRI.getVRegDef(Pointer)->getOpcode();
  // A constant is no object: the index may be what points to one.
  if (Kind == G_CONSTANT || Kind == G_INTTOPTR)
    return std::nullopt;
  std::get<0>(Total.Parts) = Pointer;
  return Access{Memory, Total.Parts, Offset};
}

namespace {

class AddressSharer {
public:
  explicit AddressSharer(MachineFunction &MF) : MRI(MF.getRegInfo()), B(MF) {}

  void visit(MachineBasicBlock &MBB);

private:
  Register buildSum(Register Address, int64_t Offset);
  void share(ArrayRef<Access> Run);

  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  DenseMap<Variables, Anchor> Anchors;
};

} // namespace

/// Whether the end of \p Earlier is on every path to \p MBB, not long before.
static bool leadsTo(const MachineBasicBlock *Earlier,
                    const MachineBasicBlock *MBB) {
  for (unsigned Steps = 0; MBB != Earlier; MBB = *MBB->pred_begin())
    if (++Steps > MaxBlocks || MBB->pred_size() != 1 || MBB->isEHPad())
      return false;
  return true;
}

/// Only a sum that goes upwards is known not to wrap.
Register AddressSharer::buildSum(Register Address, int64_t Offset) {
  if (Offset >= 0)
    return buildFieldAddress(B, Address, Offset);
  if (auto *Add = dyn_cast<GPtrAdd>(MRI.getVRegDef(Address)))
    if (const APInt *Own = constantOf(Add->getOffsetReg(), MRI)) {
      Address = Add->getBaseReg();
      Offset += Own->getSExtValue();
    }
  if (Offset == 0)
    return Address;
  LLT T = MRI.getType(Address);
  return B
      .buildPtrAdd(T, Address,
                   B.buildConstant(LLT::scalar(T.getSizeInBits()), Offset))
      .getReg(0);
}

/// If one access of \p Run happens, all do.
void AddressSharer::share(ArrayRef<Access> Run) {
  SmallDenseMap<Variables, int64_t, 8> Lowest;
  for (const Access &A : Run) {
    int64_t &Offset = Lowest.try_emplace(A.Parts, A.Offset).first->second;
    Offset = std::min(Offset, A.Offset);
  }
  for (const Access &A : Run) {
    B.setInstrAndDebugLoc(*A.MI);
    Anchor &Known = Anchors[A.Parts];
    Register Own = A.MI->getPointerReg();
    auto IsNear = [&](int64_t Offset) {
      return Offset <= A.Offset && A.Offset - Offset < MaxDistance;
    };
    if (!Known.Address || !IsNear(Known.Offset) ||
        !leadsTo(Known.Block, &B.getMBB())) {
      int64_t Offset = IsNear(Lowest[A.Parts]) ? Lowest[A.Parts] : A.Offset;
      Known = {buildSum(Own, Offset - A.Offset), Offset, &B.getMBB()};
    }
    if (Known.Address != Own)
      A.MI->getOperand(1).setReg(
          buildSum(Known.Address, A.Offset - Known.Offset));
  }
}

void AddressSharer::visit(MachineBasicBlock &MBB) {
  SmallVector<Access, 16> Run;
  for (MachineInstr &MI : MBB)
    if (std::optional<Access> Next = asAccess(MI, MRI)) {
      Run.push_back(*Next);
    } else if (!Run.empty() && (MI.getDesc().isCall() ||
                                MI.getDesc().hasUnmodeledSideEffects())) {
      share(Run);
      Run.clear();
    }
  if (!Run.empty())
    share(Run);
}

void StackVM::shareAddresses(MachineFunction &MF) {
  AddressSharer Sharer(MF);
  for (MachineBasicBlock &MBB : MF)
    Sharer.visit(MBB);
}
