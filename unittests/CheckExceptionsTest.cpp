/// \file
/// Faults on unwind edges, in both encodings.

#include "CheckHarness.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Checkpoint Locals = Checkpoint::Locals,
                     Structured = Checkpoint::Structured;

// Two cleanups, one inside the other. The call of @free lies between their
// calls but unwinds to the caller, and @outer sees which call it came from.
constexpr StringLiteral Cleanups = R"(
  declare i32 @__gxx_wasm_personality_v0(...)
  declare i32 @work(i32)
  declare void @free(i32)
  define i32 @f(i32 %a) personality ptr @__gxx_wasm_personality_v0 {
  entry:
    %b = invoke i32 @work(i32 %a) to label %between unwind label %outer
  between:
    call void @free(i32 %b)
    %c = invoke i32 @work(i32 1) to label %last unwind label %inner
  last:
    %d = invoke i32 @work(i32 %c) to label %exit unwind label %outer
  inner:
    %innerPad = cleanuppad within none []
    invoke void @free(i32 %b) ["funclet"(token %innerPad)]
        to label %innerEnd unwind label %nested
  nested:
    %nestedPad = cleanuppad within %innerPad []
    invoke void @free(i32 2) ["funclet"(token %nestedPad)]
        to label %nestedEnd unwind label %outer
  nestedEnd:
    cleanupret from %nestedPad unwind label %outer
  innerEnd:
    cleanupret from %innerPad unwind label %outer
  outer:
    %seen = phi i32 [%a, %entry], [%c, %last], [7, %nested], [8, %nestedEnd],
                    [9, %innerEnd]
    %outerPad = cleanuppad within none []
    call void @free(i32 %seen) ["funclet"(token %outerPad)]
    cleanupret from %outerPad unwind to caller
  exit:
    ret i32 %d
  })";

constexpr Sample Legacy = {Cleanups, "+exception-handling"},
                 TryTable = {Cleanups, "+exception-handling", true};

TEST(CheckExceptions, CatchesACopyForAPadAfterTheCall) {
  for (const Sample &Code : {Legacy, TryTable})
    expectCaught(Code, Locals, "receives other values", [](MachineInstr &MI) {
      MachineBasicBlock &MBB = *MI.getParent();
      if (MI.getOpcode() != LOCAL_SET || !MBB.hasEHPadSuccessor() ||
          !MI.getNextNode()->isCall() || !MI.getPrevNode()->isMoveImmediate())
        return false;
      MBB.splice(MBB.getFirstTerminator(), &MBB, MI.getPrevNode(),
                 MI.getNextNode());
      return true;
    });
}

TEST(CheckExceptions, CatchesALostUnwindEdge) {
  expectCaught(Legacy, Locals, "other pads", [](MachineInstr &MI) {
    MachineBasicBlock &MBB = *MI.getParent();
    if (&MI != &MBB.back() || !MBB.hasEHPadSuccessor())
      return false;
    MBB.removeSuccessor(
        find_if(MBB.successors(), std::mem_fn(&MachineBasicBlock::isEHPad)));
    return true;
  });
}

TEST(CheckExceptions, CatchesAChangedDepth) {
  for (int Amount : {-1, 1}) {
    expectCaught(Legacy, Structured, "", adding(Amount, {DELEGATE}));
    expectCaught(TryTable, Structured, "", adding(Amount, {TRY_TABLE}));
  }
  expectCaught(Legacy, Structured, "rethr", adding(1, {RETHROW}));
}

TEST(CheckExceptions, CatchesACallUnderTheWrongHandler) {
  expectCaught(Legacy, Structured, "a path meets", [](MachineInstr &MI) {
    if (!replacing(DELEGATE, END_TRY)(MI))
      return false;
    MI.removeOperand(0);
    return true;
  });
  expectCaught(TryTable, Structured, "misses its pad", [](MachineInstr &MI) {
    if (MI.getOpcode() != TRY_TABLE)
      return false;
    while (MI.getNumOperands() != 1)
      MI.removeOperand(1);
    return true;
  });
}

TEST(CheckExceptions, CatchesAClauseThatDropsTheException) {
  expectCaught(TryTable, Structured, "other types", [](MachineInstr &MI) {
    if (MI.getOpcode() != TRY_TABLE)
      return false;
    MI.getOperand(1).setImm(wasm::WASM_OPCODE_CATCH_ALL);
    return true;
  });
}
