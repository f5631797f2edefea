/// \file
/// Faults that Schedule, Stackify and Locals could make, and that selection
/// could leave.

#include "CheckHarness.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Checkpoint Selected = Checkpoint::Selected, SSA = Checkpoint::SSA,
                     Locals = Checkpoint::Locals;
constexpr StringLiteral OtherValues = "receives other values";

constexpr Sample Arithmetic = {R"(
  declare void @use(i32, i32, i32)
  define void @f(i32 %a, i32 %b, i32 %c) {
    %difference = sub i32 %a, %b
    %product = mul i32 %b, %c
    %less = icmp slt i32 %a, %c
    %wide = zext i1 %less to i32
    %sum = add i32 %product, 1234
    call void @use(i32 %difference, i32 %sum, i32 %wide)
    ret void
  })"};

constexpr Sample Effects = {R"(
  declare void @use(i32, i32, i32, i64, i64)
  define void @f(ptr %p, ptr %q, i32 %a, i32 %b) {
    %word = load i32, ptr %p
    %byte = load i8, ptr %q
    %quotient = sdiv i32 %a, %b
    store i32 %a, ptr %q
    store i32 %b, ptr %p
    %first = load volatile i64, ptr %p
    %second = load volatile i64, ptr %q
    %wide = zext i8 %byte to i32
    call void @use(i32 %word, i32 %wide, i32 %quotient, i64 %first, i64 %second)
    ret void
  })"};

// The phis %x and %y swap, and %i starts at zero for each round of %outer.
constexpr Sample Loops = {R"(
  declare i1 @use(i32, i32, i32)
  declare i1 @again(i32)
  define i32 @f(i32 %a, i32 %b) {
  entry:
    br label %outer
  outer:
    %more = call i1 @again(i32 %a)
    br i1 %more, label %inner, label %exit
  inner:
    %x = phi i32 [%a, %outer], [%y, %inner]
    %y = phi i32 [%b, %outer], [%x, %inner]
    %i = phi i32 [0, %outer], [%next, %inner]
    %stay = call i1 @use(i32 %x, i32 %y, i32 %i)
    %next = add i32 %i, %x
    br i1 %stay, label %inner, label %outer
  exit:
    ret i32 %b
  })"};

static void swapRegisters(MachineInstr &MI, unsigned First, unsigned Second) {
  Register Reg = MI.getOperand(First).getReg();
  MI.getOperand(First).setReg(MI.getOperand(Second).getReg());
  MI.getOperand(Second).setReg(Reg);
}

/// Swaps the last two operands of \p Opcode, and makes it \p NewOpcode.
static auto swapping(unsigned Opcode, unsigned NewOpcode) {
  return [=](MachineInstr &MI) {
    if (!replacing(Opcode, NewOpcode)(MI))
      return false;
    swapRegisters(MI, MI.getNumOperands() - 2, MI.getNumOperands() - 1);
    return true;
  };
}

/// Moves an instruction with \p Opcode past the next one with \p Other.
static auto sinking(unsigned Opcode, unsigned Other) {
  return [=](MachineInstr &MI) {
    MachineBasicBlock &MBB = *MI.getParent();
    MachineInstr *Next = MI.getNextNode();
    while (Next && Next->getOpcode() != Other)
      Next = Next->getNextNode();
    if (MI.getOpcode() != Opcode || !Next)
      return false;
    MBB.insertAfter(Next, MI.removeFromParent());
    return true;
  };
}

static MachineOperand &localIn(MachineInstr &MI) {
  return MI.getOperand(MI.getNumDefs());
}

static bool isAccess(const MachineInstr &MI) {
  return is_contained({LOCAL_GET, LOCAL_SET, LOCAL_TEE}, MI.getOpcode());
}

TEST(CheckValues, CatchesSwappedOperands) {
  for (unsigned Opcode : {I32_SUB, I32_LT_S, CALL})
    expectCaught(Arithmetic, SSA, OtherValues, swapping(Opcode, Opcode));
  expectCaught(Effects, SSA, OtherValues, swapping(I32_STORE, I32_STORE));
}

TEST(CheckValues, AcceptsOperandsThatCommute) {
  expectAccepted(Arithmetic, SSA, swapping(I32_MUL, I32_MUL));
  expectAccepted(Arithmetic, SSA, swapping(I32_LT_S, I32_GT_S));
}

TEST(CheckValues, CatchesAWrongMirror) {
  expectCaught(Arithmetic, SSA, OtherValues, replacing(I32_LT_S, I32_GT_S));
  expectCaught(Arithmetic, SSA, "opcode", swapping(I32_LT_S, I32_GE_S));
  expectCaught(Arithmetic, SSA, "opcode", swapping(I32_LT_S, I32_GT_U));
}

TEST(CheckValues, CatchesAChangedImmediate) {
  expectCaught(Arithmetic, Locals, OtherValues, adding(1, {I32_CONST}));
  expectCaught(Effects, Locals, "immediate", adding(4, {I32_LOAD, I32_STORE}));
}

TEST(CheckValues, CatchesReorderedEffects) {
  for (auto [Moved, Passed] :
       {std::pair(I32_LOAD, I32_STORE), std::pair(I32_DIV_S, I32_STORE),
        std::pair(I32_STORE, I32_STORE), std::pair(I32_STORE, CALL),
        std::pair(I64_LOAD, I64_LOAD)})
    expectCaught(Effects, SSA, "order of effects", sinking(Moved, Passed));
}

TEST(CheckValues, AcceptsAReadPastARead) {
  expectAccepted(Effects, SSA, sinking(I32_LOAD, I32_LOAD8_U));
}

TEST(CheckValues, CatchesALostOrRepeatedEffect) {
  expectCaught(Effects, SSA, "", erasing(I32_STORE));
  expectCaught(Effects, SSA, "not from the SSA", [](MachineInstr &MI) {
    if (MI.mayStore())
      MI.getParent()->insert(MI, MI.getMF()->CloneMachineInstr(&MI));
    return MI.mayStore();
  });
}

TEST(CheckValues, CatchesAWrongPhiInput) {
  expectCaught(Loops, SSA, OtherValues, [](MachineInstr &MI) {
    if (!MI.isPHI())
      return false;
    // The input from the loop gives way to the one from outside.
    unsigned Inside = MI.getOperand(2).getMBB() == MI.getParent() ? 1 : 3;
    MI.getOperand(Inside).setReg(MI.getOperand(4 - Inside).getReg());
    return true;
  });
}

TEST(CheckValues, CatchesSwappedTargets) {
  expectCaught(Loops, Locals, "", [](MachineInstr &MI) {
    if (MI.getOpcode() != JUMP_IF)
      return false;
    MachineOperand &Else = MI.getNextNode()->getOperand(0);
    MachineBasicBlock *Then = MI.getOperand(1).getMBB();
    MI.getOperand(1).setMBB(Else.getMBB());
    Else.setMBB(Then);
    return true;
  });
}

TEST(CheckValues, CatchesTheWrongLocal) {
  for (int Amount : {-1, 1})
    for (const Sample &Code : {Arithmetic, Loops})
      expectCaught(Code, Locals, OtherValues,
                   adding(Amount, {LOCAL_GET, LOCAL_SET, LOCAL_TEE}));
}

TEST(CheckValues, CatchesTheReuseOfALiveLocal) {
  expectCaught(Loops, Locals, OtherValues, [](MachineInstr &MI) {
    // Parameter 0 is live throughout the loops.
    if (MI.getOpcode() != LOCAL_SET)
      return false;
    int64_t Merged = localIn(MI).getImm();
    for (MachineBasicBlock &MBB : *MI.getMF())
      for (MachineInstr &Other : MBB)
        if (isAccess(Other) && localIn(Other).getImm() == Merged)
          localIn(Other).setImm(0);
    return true;
  });
}

// Among these is the copy of zero, which the first round does not need.
TEST(CheckValues, CatchesALostCopy) {
  expectCaught(Loops, Locals, OtherValues, [](MachineInstr &MI) {
    if (!replacing(LOCAL_SET, DROP)(MI))
      return false;
    MI.removeOperand(0);
    return true;
  });
}

TEST(CheckValues, CatchesASwapDoneOneCopyAtATime) {
  expectCaught(Loops, Locals, OtherValues, [](MachineInstr &MI) {
    // get A; get B; set A; set B  =>  get B; set A; get A; set B
    MachineInstr *Set =
        MI.getNextNode() ? MI.getNextNode()->getNextNode() : nullptr;
    if (MI.getOpcode() != LOCAL_GET || !Set || Set->getOpcode() != LOCAL_SET ||
        MI.getNextNode()->getOpcode() != LOCAL_GET ||
        localIn(*Set).getImm() != localIn(MI).getImm())
      return false;
    return sinking(LOCAL_GET, LOCAL_SET)(MI);
  });
}

TEST(CheckValues, CatchesAValueFromTheRoundBefore) {
  constexpr Sample Polling = {R"(
    declare i32 @next()
    declare i1 @use(i32)
    define void @f() {
    entry:
      br label %loop
    loop:
      %value = call i32 @next()
      %more = call i1 @use(i32 %value)
      br i1 %more, label %loop, label %exit
    exit:
      ret void
    })"};
  expectCaught(Polling, Locals, OtherValues, [](MachineInstr &MI) {
    if (!MI.isCall() || MI.getNumOperands() != 3)
      return false;
    Register Value = MI.getOperand(2).getReg();
    Register Stale = registersOf(MI).cloneVirtualRegister(Value);
    MachineInstr &Producer = *registersOf(MI).getVRegDef(Value);
    insertBefore(Producer, LOCAL_GET).addDef(Stale).addImm(9);
    insertBefore(MI, LOCAL_SET).addImm(9).addUse(Value);
    MI.getOperand(2).setReg(Stale);
    return true;
  });
}

TEST(CheckValues, CatchesOperandsPushedOutOfOrder) {
  expectCaught(Arithmetic, Locals, "not on top of the stack",
               [](MachineInstr &MI) {
                 return MI.getOpcode() == LOCAL_GET &&
                        MI.getNextNode()->getOpcode() == LOCAL_GET &&
                        sinking(LOCAL_GET, LOCAL_GET)(MI);
               });
  expectCaught(Arithmetic, Locals, "the stack", erasing(LOCAL_GET));
}

TEST(CheckTypes, CatchesALeftoverGenericInstruction) {
  expectCaught(Arithmetic, Selected, "generic", replacing(I32_SUB, G_SUB));
  expectCaught(Arithmetic, Selected, "generic",
               replacing(CALL, G_STACKVM_CALL));
}

/// Makes the last register that \p Opcode reads an undefined f32.
static auto retyping(unsigned Opcode) {
  return [=](MachineInstr &MI) {
    if (MI.getOpcode() != Opcode)
      return false;
    Register Float = registersOf(MI).createVirtualRegister(&F32RegClass);
    insertBefore(MI.getMF()->front().back(), IMPLICIT_DEF).addDef(Float);
    (*reverse(MI.all_uses()).begin()).setReg(Float);
    return true;
  };
}

TEST(CheckTypes, CatchesAnOperandOfAnotherType) {
  expectCaught(Loops, Selected, "changes its type", retyping(PHI));
  expectCaught(Loops, Selected, "wrong type", retyping(I32_ADD));
  expectCaught(Loops, Selected, "callee's signature", retyping(CALL));
  expectCaught(Loops, Selected, "results differ", retyping(RETURN));
  expectCaught(Effects, Selected, "address", retyping(I32_LOAD));
}
