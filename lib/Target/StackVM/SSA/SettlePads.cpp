/// \file
/// Moves code off the unwind edges.
///
/// To convert a phi, the earlier stages put instructions at the end of its
/// predecessors and right after it. But an unwind edge leaves its block at the
/// call, and nothing can run before the catch.
///
/// Expects selected SSA with no stack object. Leaves each pad bare, with only
/// its phis, its catch and a jump, and their inputs computed before the call.
///
///   bb.1: CALL @f                      bb.1: %i = I32_ADD %fp, %k
///         %i = I32_ADD %fp, %k               CALL @f
///         JUMP %bb.4                         JUMP %bb.4
///   bb.2: %p = PHI %i, %bb.1, ...  =>  bb.2: %p = PHI %i, %bb.1, ...
///         %x = I32_AND %p, %m                CATCH_ALL
///         CATCH_ALL                          JUMP %bb.5
///         JUMP %bb.3                   bb.5: %x = I32_AND %p, %m
///                                            JUMP %bb.3

#include "Machine/Blocks.h"
#include "Machine/Unwinding.h"
#include "SSA/SSA.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Leaves \p Pad with its phis, its catch and a jump.
static void emptyPad(MachineBasicBlock &Pad) {
  MachineInstr &Catch = catchOf(Pad);
  if (auto First = Pad.getFirstNonPHI(); First != Catch)
    Pad.splice(First, &Pad, Catch);
  auto Rest = std::next(MachineBasicBlock::iterator(Catch));
  if (skipDebugInstructionsForward(Rest, Pad.end())->isUnconditionalBranch())
    return;
  MachineBasicBlock &Body = appendBlock(*Pad.getParent());
  Body.splice(Body.end(), &Pad, Rest, Pad.end());
  Body.transferSuccessorsAndUpdatePHIs(&Pad);
  appendJump(Pad, Body);
}

/// Computes \p Inputs, which pads take from \p MBB, before it can unwind.
static void hoist(MachineBasicBlock &MBB, SmallDenseSet<Register> &Inputs) {
  MachineBasicBlock::iterator Call = lastCallOrThrow(MBB), Place = Call;
  for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
    if (&MI == &*Call)
      return;
    if (none_of(MI.defs(), [&](const MachineOperand &Result) {
          return Inputs.contains(Result.getReg());
        }))
      continue;
    for (const MachineOperand &Use : MI.all_uses())
      Inputs.insert(Use.getReg());
    MBB.splice(Place, &MBB, MI);
    Place = MI;
  }
}

void StackVM::settlePads(MachineFunction &MF) {
  SmallMapVector<MachineBasicBlock *, SmallDenseSet<Register>, 4> Inputs;
  for (MachineBasicBlock &Pad : MF) {
    if (!Pad.isEHPad())
      continue;
    emptyPad(Pad);
    for (MachineInstr &Phi : Pad.phis())
      forEachInput(Phi, [&](MachineOperand &Value, MachineBasicBlock &From) {
        Inputs[&From].insert(Value.getReg());
      });
  }
  for (auto &[From, Values] : Inputs)
    hoist(*From, Values);
}
