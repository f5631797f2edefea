/// \file
/// Faults that the passes from Thread on could make.

#include "CheckHarness.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Checkpoint Structured = Checkpoint::Structured;
constexpr StringLiteral OtherPath = "a path meets";

// No two blocks do the same, so every wrong turn shows.
constexpr Sample Nest = {R"(
  declare i32 @mark(i32)
  define i32 @f(i32 %n, float %x) {
  entry:
    br label %outer
  outer:
    %a = call i32 @mark(i32 1)
    %small = icmp slt i32 %a, %n
    br i1 %small, label %inner, label %exit
  inner:
    %b = call i32 @mark(i32 2)
    switch i32 %b, label %test [ i32 0, label %zero   i32 1, label %one
                                 i32 2, label %outer  i32 3, label %exit
                                 i32 4, label %zero   i32 5, label %four ]
  zero:
    call i32 @mark(i32 3)
    br label %test
  one:
    call i32 @mark(i32 4)
    br label %inner
  four:
    call i32 @mark(i32 5)
    br label %outer
  test:
    %c = call i32 @mark(i32 %a)
    %low = fcmp olt float %x, 1.0
    br i1 %low, label %inner, label %last
  last:
    call i32 @mark(i32 %c)
    call i32 @mark(i32 %b)
    br label %outer
  exit:
    %r = call i32 @mark(i32 6)
    ret i32 %r
  })"};

constexpr Sample TwoEntries = {R"(
  declare i32 @left()
  declare i32 @right()
  define void @f(i32 %n) {
  entry:
    %first = icmp eq i32 %n, 0
    br i1 %first, label %a, label %b
  a:
    %x = call i32 @left()
    %done = icmp eq i32 %x, 0
    br i1 %done, label %exit, label %b
  b:
    call i32 @right()
    br label %a
  exit:
    ret void
  })"};

static bool isConditional(const MachineInstr &MI) {
  return MI.getOpcode() == BR_IF || MI.getOpcode() == IF;
}

static void negateCondition(MachineInstr &Branch) {
  Register Negated = registersOf(Branch).createVirtualRegister(&I32RegClass);
  insertBefore(Branch, I32_EQZ)
      .addDef(Negated)
      .addUse(Branch.getOperand(0).getReg());
  Branch.getOperand(0).setReg(Negated);
}

/// Turns the comparison that a branch tests into its partner in \p Pair, and
/// negates the result.
static auto inverting(std::pair<unsigned, unsigned> Pair) {
  return [=](MachineInstr &MI) {
    if (!isConditional(MI))
      return false;
    MachineInstr *Test = &MI;
    do
      Test = registersOf(MI).getVRegDef(Test->all_uses().begin()->getReg());
    while (Test->getOpcode() == I32_EQZ);
    if (!replacing(Pair.first, Pair.second)(*Test) &&
        !replacing(Pair.second, Pair.first)(*Test))
      return false;
    negateCondition(MI);
    return true;
  };
}

TEST(CheckPaths, CatchesAChangedDepth) {
  for (int Amount : {-1, 1})
    expectCaught(Nest, Structured, "", adding(Amount, {BR, BR_IF, BR_TABLE}));
  expectCaught(Nest, Structured, "too deep", adding(100, {BR, BR_IF}));
}

TEST(CheckPaths, CatchesAChangedTable) {
  for (unsigned Entry = 1; Entry != 6; ++Entry)
    expectCaught(Nest, Structured, OtherPath, [&](MachineInstr &MI) {
      if (MI.getOpcode() == BR_TABLE)
        MI.getOperand(Entry).setImm(MI.getOperand(Entry + 1).getImm());
      return MI.getOpcode() == BR_TABLE;
    });
}

TEST(CheckPaths, CatchesALostBranchOrCall) {
  expectCaught(Nest, Structured, OtherPath, erasing(BR));
  expectCaught(TwoEntries, Structured, OtherPath, [](MachineInstr &MI) {
    if (!replacing(CALL, I32_CONST)(MI))
      return false;
    MI.getOperand(1).ChangeToImmediate(0);
    return true;
  });
}

TEST(CheckPaths, CatchesANegatedCondition) {
  for (const Sample &Code : {Nest, TwoEntries})
    expectCaught(Code, Structured, OtherPath, [](MachineInstr &MI) {
      if (isConditional(MI))
        negateCondition(MI);
      return isConditional(MI);
    });
}

TEST(CheckPaths, KnowsWhichComparisonsAreOpposite) {
  expectAccepted(Nest, Structured, inverting({I32_LT_S, I32_GE_S}));
  expectCaught(Nest, Structured, OtherPath, inverting({F32_LT, F32_GE}));
}

TEST(CheckPaths, CatchesAWrongDispatchLabel) {
  expectCaught(TwoEntries, Structured, OtherPath, [](MachineInstr &MI) {
    if (MI.getOpcode() != I32_CONST)
      return false;
    MI.getOperand(1).setImm(1 - MI.getOperand(1).getImm());
    return true;
  });
}

TEST(CheckPaths, CatchesADispatchOnAnOldLabel) {
  expectCaught(TwoEntries, Structured, OtherPath, [](MachineInstr &MI) {
    if (MI.getOpcode() != LOCAL_SET)
      return false;
    MI.getPrevNode()->eraseFromParent();
    MI.eraseFromParent();
    return true;
  });
}

TEST(CheckPaths, CatchesALocalRenamedInOnePlace) {
  expectCaught(Nest, Structured, "another local", [](MachineInstr &MI) {
    return adding(100, {LOCAL_GET, LOCAL_SET, LOCAL_TEE})(MI);
  });
}

TEST(CheckPaths, AcceptsATeeInTwoParts) {
  expectAccepted(Nest, Structured, [](MachineInstr &MI) {
    if (MI.getOpcode() != LOCAL_TEE)
      return false;
    insertBefore(MI, LOCAL_SET).add(MI.getOperand(1)).add(MI.getOperand(2));
    MI.removeOperand(2);
    return replacing(LOCAL_TEE, LOCAL_GET)(MI);
  });
}

TEST(Validate, CatchesBrokenNesting) {
  for (unsigned Marker : {BLOCK, LOOP, END_BLOCK, END_LOOP, END_FUNCTION})
    expectCaught(Nest, Structured, "", erasing(Marker));
  expectCaught(Nest, Structured, "another kind", replacing(LOOP, BLOCK));
}

TEST(Validate, CatchesAValueLeftOnTheStack) {
  constexpr Sample Ignores = {R"(
    declare i32 @g()
    define void @f() {
      call i32 @g()
      ret void
    })"};
  expectCaught(Ignores, Structured, "left on the stack", erasing(DROP));
}

TEST(Validate, CatchesAnEndWithoutResults) {
  constexpr Sample Forever = {R"(
    declare void @g()
    define i32 @f() {
    entry:
      br label %loop
    loop:
      call void @g()
      br label %loop
    })"};
  expectCaught(Forever, Structured, "stack is empty", erasing(UNREACHABLE));
}

TEST(Validate, CatchesALocalOfTwoTypes) {
  expectCaught(Nest, Structured, "two types", [](MachineInstr &MI) {
    if (MI.getOpcode() != LOCAL_GET || MI.getOperand(1).getImm() > 1)
      return false;
    MI.getOperand(1).setImm(1 - MI.getOperand(1).getImm());
    return true;
  });
}
