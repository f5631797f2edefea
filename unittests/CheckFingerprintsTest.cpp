/// \file
/// Faults that Share addresses, Sink and Pool constants could make.

#include "CheckHarness.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Checkpoint Moved = Checkpoint::Moved;
constexpr StringLiteral OtherValues = "receives other values";

// The two loads come to share an address, and %n is taken out of the loop.
constexpr Sample Window = {R"(
  declare i1 @use(i32, i32)
  define void @f(ptr %p, i32 %n) {
  entry:
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%next, %loop]
    %back = sub i32 %i, %n
    %after = add i32 %back, 1
    %low = getelementptr i32, ptr %p, i32 %back
    %high = getelementptr i32, ptr %p, i32 %after
    %first = load i32, ptr %low
    %second = load i32, ptr %high
    %stay = call i1 @use(i32 %first, i32 %second)
    %next = add i32 %i, 3
    br i1 %stay, label %loop, label %exit
  exit:
    ret void
  })"};

TEST(CheckFingerprints, CatchesAnotherAddress) {
  expectCaught(Window, Moved, OtherValues, [](MachineInstr &MI) {
    if (MI.getOpcode() != G_LOAD)
      return false;
    const MachineInstr &Sum =
        *registersOf(MI).getVRegDef(MI.getOperand(1).getReg());
    MI.getOperand(1).setReg(Sum.getOperand(1).getReg());
    return true;
  });
}

TEST(CheckFingerprints, CatchesAWrongRegrouping) {
  expectCaught(Window, Moved, OtherValues, replacing(I32_SUB, I32_ADD));
  expectCaught(Window, Moved, OtherValues, replacing(I32_ADD, I32_SUB));
  expectCaught(Window, Moved, OtherValues, adding(1, {I32_CONST}));
}

TEST(CheckFingerprints, CatchesAnEffectThatMoves) {
  expectCaught(Window, Moved, "an effect has moved", [](MachineInstr &MI) {
    if (MI.getOpcode() != I32_LOAD)
      return false;
    MachineBasicBlock &MBB = *MI.getParent();
    MBB.splice(MBB.getFirstTerminator(), &MBB, MI);
    return true;
  });
}

TEST(CheckFingerprints, AcceptsASumInAnotherOrder) {
  expectAccepted(Window, Moved, [](MachineInstr &MI) {
    if (MI.getOpcode() != I32_ADD)
      return false;
    auto [Result, Left, Right] = MI.getFirst3Regs();
    MI.getOperand(1).setReg(Right);
    MI.getOperand(2).setReg(Left);
    return true;
  });
}
