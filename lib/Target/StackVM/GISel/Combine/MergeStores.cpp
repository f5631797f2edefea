/// \file
/// Stores constants that lie side by side with one instruction.
///
///   G_STORE 1, %p :: (s16)
///   G_STORE 0, %p + 2 :: (s16)     =>    G_STORE 1, %p :: (s64)
///   G_STORE 0, %p + 4 :: (s32)

#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

struct FieldStore {
  GStore *Store;
  Register Base;
  int64_t Offset = 0, Bytes;
  /// If it is a constant.
  std::optional<uint64_t> Value;
};

} // namespace

static std::optional<FieldStore> asFieldStore(MachineInstr &MI,
                                              const MachineRegisterInfo &MRI) {
  auto *Store = dyn_cast<GStore>(&MI);
  // Wasm globals are in another address space.
  if (!Store || !Store->isSimple() || Store->getMMO().getAddrSpace() != 0)
    return std::nullopt;
  unsigned Bytes = Store->getMemSize().getValue();
  FieldStore Result{Store, Store->getPointerReg(), 0, Bytes, std::nullopt};
  if (const APInt *Value = constantOf(Store->getValueReg(), MRI))
    Result.Value = Value->extractBitsAsZExtValue(8 * Bytes, 0);
  const MachineInstr &Add = *MRI.getVRegDef(Result.Base);
  if (Add.getOpcode() == G_PTR_ADD)
    if (const APInt *Offset = constantOf(Add.getOperand(2).getReg(), MRI);
        Offset && Offset->isSignedIntN(32)) {
      Result.Base = Add.getOperand(1).getReg();
      Result.Offset = Offset->getSExtValue();
    }
  return Result;
}

/// How many of the first \p Stores make up the largest single access.
static size_t longestMerge(ArrayRef<FieldStore> Stores) {
  size_t Best = 1;
  int64_t Bytes = 0;
  for (auto [I, S] : enumerate(Stores)) {
    if (!S.Value || S.Offset != Stores.front().Offset + Bytes ||
        (Bytes += S.Bytes) > 8)
      break;
    if (isPowerOf2_64(Bytes))
      Best = I + 1;
  }
  return Best;
}

/// Replaces \p Stores, which follow each other in memory, with one at \p B.
static void merge(ArrayRef<FieldStore> Stores, MachineIRBuilder &B) {
  uint64_t Value = 0;
  unsigned Bits = 0;
  for (const FieldStore &S : Stores) {
    Value |= S.Value.value_or(0) << Bits;
    Bits += 8 * S.Bytes;
  }
  const GStore &First = *Stores.front().Store;
  B.setDebugLoc(First.getDebugLoc());
  B.buildStore(
      B.buildConstant(containerFor(Bits), SignExtend64(Value, Bits)),
      First.getPointerReg(),
      *B.getMF().getMachineMemOperand(&First.getMMO(), 0, LLT::scalar(Bits)));
  for (const FieldStore &S : Stores)
    S.Store->eraseFromParent();
}

/// \p Run has one base, and nothing between its stores touches memory.
static void mergeRun(MutableArrayRef<FieldStore> Run) {
  if (Run.size() < 2)
    return;
  MachineInstr &Last = *Run.back().Store;
  MachineIRBuilder B(*Last.getParent(),
                     std::next(MachineBasicBlock::iterator(Last)));
  sort(Run, [](const auto &A, const auto &B) { return A.Offset < B.Offset; });
  for (auto [Low, High] : zip(Run, Run.drop_front()))
    if (Low.Offset + Low.Bytes > High.Offset)
      return; // Their order matters.
  while (!Run.empty()) {
    size_t Count = longestMerge(Run);
    if (Count > 1)
      merge(Run.take_front(Count), B);
    Run = Run.drop_front(Count);
  }
}

void StackVM::mergeStores(MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  SmallVector<FieldStore, 8> Run;
  for (MachineInstr &MI : MBB) {
    const MCInstrDesc &Desc = MI.getDesc();
    if (!Desc.mayLoad() && !Desc.mayStore() &&
        !Desc.hasUnmodeledSideEffects() && !MI.isLifetimeMarker())
      continue;
    std::optional<FieldStore> Next = asFieldStore(MI, MRI);
    if (!Run.empty() && (!Next || Next->Base != Run.front().Base)) {
      mergeRun(Run);
      Run.clear();
    }
    if (Next)
      Run.push_back(*Next);
  }
  mergeRun(Run);
}
