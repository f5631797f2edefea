/// \file
/// Applies the rules of LegalizerInfo.h with LLVM's LegalizerHelper.
///
/// Expects generic instructions of any scalar type, and only the machine's
/// vectors. Leaves only legal ones, and no mere copies, or refuses the
/// function.
///
/// After Widen nearly everything is legal, so where LLVM's loop queues every
/// instruction, this one queues only those that are not.

#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GISelWorkList.h"
#include "llvm/CodeGen/GlobalISel/LegalizationArtifactCombiner.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whether \p MI only repackages bits, so that it may cancel against another.
static bool isArtifact(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_TRUNC:
  case G_ANYEXT:
  case G_ZEXT:
  case G_SEXT:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
  case G_EXTRACT:
    return true;
  default:
    return false;
  }
}

namespace {

/// The work on one function, which grows as instructions are made or changed.
class Worklist final : public GISelChangeObserver {
public:
  explicit Worklist(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), B(MF) {}

  /// Returns the instruction that could not be legalized, if any.
  MachineInstr *run(ArrayRef<MachineInstr *> Illegal);

  void createdInstr(MachineInstr &MI) override {
    if (MI.isCopy())
      Copies.insert(&MI);
    else if (isArtifact(MI))
      Artifacts.insert(&MI);
    else if (isPreISelGenericOpcode(MI.getOpcode()))
      Operations.insert(&MI);
  }
  void erasingInstr(MachineInstr &MI) override {
    Operations.remove(&MI);
    Artifacts.remove(&MI);
    Stuck.remove(&MI);
    Copies.remove(&MI);
  }
  void changingInstr(MachineInstr &) override {}
  void changedInstr(MachineInstr &MI) override { createdInstr(MI); }

private:
  /// Takes the next instruction of \p List that is not dead.
  MachineInstr *take(GISelWorkList<32> &List);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  GISelWorkList<32> Operations, Artifacts, Copies;
  /// Artifacts that can only go by cancelling against one yet to be made.
  GISelWorkList<32> Stuck;
};

class StackVMLegalizer : public LeanStage<Legalizer> {
public:
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

MachineInstr *Worklist::take(GISelWorkList<32> &List) {
  while (!List.empty()) {
    MachineInstr *MI = List.pop_back_val();
    if (!isTriviallyDead(*MI, MRI))
      return MI;
    // What fed it may be dead now, and illegal.
    for (const MachineOperand &Operand : MI->all_uses())
      if (MachineInstr *Def = MRI.getVRegDef(Operand.getReg());
          Def && isArtifact(*Def))
        Artifacts.insert(Def);
    eraseInstr(*MI, MRI);
  }
  return nullptr;
}

MachineInstr *Worklist::run(ArrayRef<MachineInstr *> Illegal) {
  const LegalizerInfo &Rules = *MF.getSubtarget().getLegalizerInfo();
  GISelObserverWrapper Observer;
  Observer.addObserver(this);
  RAIIMFObsDelInstaller Installer(MF, Observer);
  LegalizerHelper Helper(MF, Rules, Observer, B);
  LegalizationArtifactCombiner Canceller(B, MRI, Rules);
  LostDebugLocObserver Unused("");

  for (MachineInstr *MI : Illegal)
    createdInstr(*MI);
  // Legalizing an operation wraps it in artifacts, and those that do not cancel
  // have to be legalized in turn. So the two take turns until neither has work.
  do {
    while (MachineInstr *MI = take(Operations)) {
      if (Helper.legalizeInstrStep(*MI, Unused) !=
          LegalizerHelper::UnableToLegalize)
        continue;
      if (!isArtifact(*MI))
        return MI;
      Stuck.insert(MI);
    }
    if (Artifacts.empty())
      break;
    while (MachineInstr *MI = take(Stuck))
      Artifacts.insert(MI);
    while (MachineInstr *MI = take(Artifacts)) {
      SmallVector<MachineInstr *, 4> Dead;
      if (Canceller.tryCombineInstruction(*MI, Dead, Observer))
        eraseInstrs(Dead, MRI);
      else
        Operations.insert(MI);
    }
  } while (!Operations.empty());
  if (MachineInstr *MI = take(Stuck))
    return MI;

  while (MachineInstr *MI = take(Copies))
    if (isPlainCopy(*MI, MRI))
      replaceWithValue(*MI, MI->getOperand(1).getReg());
  return nullptr;
}

bool StackVMLegalizer::runOnMachineFunction(MachineFunction &MF) {
  const LegalizerInfo &Rules = *MF.getSubtarget().getLegalizerInfo();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<MachineInstr *, 16> Illegal;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (isPlainCopy(MI, MRI) ||
          isPreISelGenericOptimizationHint(MI.getOpcode()))
        replaceWithValue(MI, MI.getOperand(1).getReg());
      else if (isPreISelGenericOpcode(MI.getOpcode()) && !isa<GIntrinsic>(MI) &&
               (isa<GMergeLikeInstr>(MI) || !Rules.isLegal(MI, MRI)))
        Illegal.push_back(&MI);
    }
  if (Illegal.empty())
    return true;
  if (MachineInstr *Failed = Worklist(MF).run(Illegal))
    refuse(MF, "WebAssembly has no operation for '" + describe(*Failed) + "'");
  return true;
}

MachineFunctionPass *StackVM::createLegalizer(StageObserver Observer) {
  return new Observed<StackVMLegalizer>(std::move(Observer));
}
