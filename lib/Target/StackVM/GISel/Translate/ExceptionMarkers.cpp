/// \file
/// Translates the markers for exceptions, which Markers/Markers.def lists, into
/// the form that Machine/Unwinding.h describes.

#include "GISel/Translate/CallLowering.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "Machine/Unwinding.h"
#include "Markers/Markers.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

bool StackVM::lowerExceptionMarker(MachineIRBuilder &B,
                                   CallLowering::CallLoweringInfo &Info) {
  std::optional<Marker> Kind = Info.CB ? markerOf(*Info.CB) : std::nullopt;
  if (!Kind || *Kind > Marker::ThrowRef)
    return false;
  MachineRegisterInfo &MRI = *B.getMRI();
  auto Argument = [&](unsigned I) { return Info.OrigArgs[I].Regs[0]; };
  auto Result = [&] { return Info.OrigRet.Regs[0]; };
  auto TagName = [&] {
    return TagNames[cast<ConstantInt>(Info.CB->getOperand(0))->getZExtValue()];
  };
  auto BuildCatch = [&](unsigned Opcode) {
    B.getMBB().setIsEHPad();
    return B.buildInstr(Opcode);
  };

  // This only tells formUnwindEdges() that it has work, and is cleared there.
  B.getMF().setHasEHScopes(true);
  switch (*Kind) {
  case Marker::Unwinds:
    B.buildUndef(Result());
    break;
  case Marker::Throw:
    B.buildInstr(THROW).addExternalSymbol(TagName()).addUse(Argument(1));
    break;
  case Marker::Catch:
  case Marker::Caught:
    BuildCatch(Kind == Marker::Catch ? CATCH : CAUGHT)
        .addDef(Result())
        .addExternalSymbol(TagName());
    break;
  case Marker::CatchAll:
    // Here the exception is no value. It only leads a rethrow to its pad.
    BuildCatch(CATCH_ALL);
    B.buildUndef(Result());
    break;
  case Marker::Rethrow:
    B.buildInstr(RETHROW_FROM).addMBB(MRI.getVRegDef(Argument(0))->getParent());
    break;
  case Marker::CaughtAll:
    if (Info.CB->use_empty()) {
      BuildCatch(CAUGHT_ALL);
    } else {
      MRI.setRegClass(Result(), &EXNREFRegClass);
      BuildCatch(CAUGHT_ALL_REF).addDef(Result());
    }
    break;
  case Marker::ThrowRef:
    B.buildInstr(THROW_REF).addUse(Argument(0));
    break;
  default:
    llvm_unreachable("the other markers follow ThrowRef");
  }
  return true;
}

/// The branch at the end of \p MBB that stands for an unwind edge, or null.
static MachineInstr *branchToPad(MachineBasicBlock &MBB) {
  if (MBB.succ_size() < 2 || MBB.back().getOpcode() != G_BR)
    return nullptr;
  MachineInstr *Branch = MBB.back().getPrevNode();
  return Branch && Branch->getOpcode() == G_BRCOND &&
                 Branch->getOperand(1).getMBB()->isEHPad()
             ? Branch
             : nullptr;
}

/// A call with several pads has a branch for each, the later ones in blocks of
/// their own. This joins those to \p MBB, which has the call.
static void absorbBranchesToPads(MachineBasicBlock &MBB) {
  while (MachineInstr *Branch = branchToPad(MBB)) {
    Branch->eraseFromParent();
    MachineBasicBlock &Next = *MBB.back().getOperand(0).getMBB();
    if (!branchToPad(Next) || lastCallOrThrow(Next))
      return;
    MBB.back().eraseFromParent();
    MBB.splice(MBB.end(), &Next, Next.begin(), Next.end());
    MBB.removeSuccessor(&Next);
    MBB.transferSuccessorsAndUpdatePHIs(&Next);
  }
}

/// What follows a throw is an `unreachable`, and perhaps inputs for its pads.
static void endAtThrow(MachineInstr &Throw) {
  MachineBasicBlock &MBB = *Throw.getParent();
  if (MBB.back().getOpcode() == G_BR || MBB.back().getOpcode() == G_TRAP)
    MBB.back().eraseFromParent();
  MBB.push_back(Throw.removeFromParent());
  updateSuccessors(MBB);
}

void StackVM::formUnwindEdges(MachineFunction &MF) {
  if (!MF.hasEHScopes())
    return;
  MF.setHasEHScopes(false);
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF) {
    MachineInstr *Last = lastCallOrThrow(MBB);
    if (Last)
      absorbBranchesToPads(MBB);
    if (Last && Last->isTerminator() && !Last->isReturn())
      endAtThrow(*Last);
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == G_IMPLICIT_DEF && !MBB.isEntryBlock() &&
          MRI.use_empty(MI.getOperand(0).getReg()))
        MI.eraseFromParent();
  }
}
