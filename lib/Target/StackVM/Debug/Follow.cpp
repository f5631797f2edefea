/// \file
/// Makes locations exact in the final code, one block at a time. LLVM ends them
/// all at a block's end.
///
/// Expects finished code, with structured control and no marker. Changes only
/// DBG_VALUEs, and leaves none that names a register.
///
///   %x = I32_ADD %0, %1               %x = I32_ADD %0, %1
///   DBG_VALUE %x, !x                  DBG_VALUE stack 0, !x
///   LOCAL_SET 2, %x             =>    LOCAL_SET 2, %x
///   ...                               DBG_VALUE local 2, !x
///   LOCAL_SET 2, %y                   ...
///                                     LOCAL_SET 2, %y
///                                     DBG_VALUE $noreg, !x

#include "ABI/Signature.h"
#include "Debug/Debug.h"
#include "Debug/DebugValues.h"
#include "Machine/Function.h"
#include "Machine/Locals.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class BlockFollower {
public:
  BlockFollower(MachineBasicBlock &MBB, Variables &Names)
      : MBB(MBB), Names(Names) {}

  void run();

  /// The DBG_VALUEs that hold at the end of the block, in order.
  SmallVector<MachineInstr *, 8> open();

private:
  using Point = MachineBasicBlock::iterator;
  /// The DBG_VALUEs that have named a place. Later ones may have replaced them.
  using Tenants = SmallVector<MachineInstr *, 1>;

  bool isCurrent(const MachineInstr &MI) {
    return Current.lookup(Names.numberOf(MI)) == &MI;
  }
  void note(MachineInstr &MI);
  void relocate(Tenants Leaving, const MachineOperand &Place, Point At);
  void execute(MachineInstr &MI);

  MachineBasicBlock &MBB;
  Variables &Names;
  SmallDenseMap<unsigned, const MachineInstr *, 16> Current;
  SmallDenseMap<int64_t, Tenants, 16> InLocals;
  /// The operand stack, bottom first.
  SmallVector<std::pair<Register, Tenants>, 8> Stack;
  SmallDenseMap<Register, unsigned, 8> Depths;
};

} // namespace

void BlockFollower::note(MachineInstr &MI) {
  unsigned Variable = Names.numberOf(MI);
  for (unsigned Other : Names.overlapping(Variable))
    Current.erase(Other);
  Current[Variable] = &MI;

  MachineOperand &Place = MI.getDebugOperand(0);
  if (debugLocalOperand(MI)) {
    InLocals[Place.getOffset()].push_back(&MI);
  } else if (Place.isReg() && Depths.contains(Place.getReg())) {
    unsigned Depth = Depths[Place.getReg()];
    Place.ChangeToTargetIndex(OnStack, Depth);
    Stack[Depth].second.push_back(&MI);
  } else if (Place.isReg()) {
    Place.setReg(Register());
  }
}

void BlockFollower::relocate(Tenants Leaving, const MachineOperand &Place,
                             Point At) {
  for (const MachineInstr *MI : Leaving)
    if (isCurrent(*MI))
      note(restate(*MI, Place, MBB, At));
}

void BlockFollower::execute(MachineInstr &MI) {
  Tenants Popped;
  for (const MachineOperand &Use : reverse(MI.operands())) {
    if (!Use.isReg() || !Use.isUse() || !Depths.erase(Use.getReg()))
      continue;
    append_range(Popped, Stack.pop_back_val().second);
  }
  Point Next = std::next(Point(MI));
  if (MI.getOpcode() == LOCAL_SET || MI.getOpcode() == LOCAL_TEE) {
    int64_t Local = localOperand(MI)->getImm();
    relocate(std::exchange(InLocals[Local], {}), nowhere(), Next);
    relocate(Popped, MachineOperand::CreateTargetIndex(InLocal, Local), Next);
  } else {
    // A backtrace stops within a call, when its arguments are gone.
    relocate(Popped, nowhere(), MI.isCall() ? Point(MI) : Next);
  }
  for (const MachineOperand &Def : MI.all_defs()) {
    Depths[Def.getReg()] = Stack.size();
    Stack.emplace_back(Def.getReg(), Tenants());
  }
}

void BlockFollower::run() {
  Point End = MBB.getFirstTerminator();
  for (MachineInstr &MI : make_early_inc_range(make_range(MBB.begin(), End)))
    if (MI.isDebugValue())
      note(MI);
    else if (!MI.isDebugInstr())
      execute(MI);
  // Structure may have inverted a branch's condition where it is computed.
  for (const auto &[Value, OnTop] : Stack)
    relocate(OnTop, nowhere(), End);
}

SmallVector<MachineInstr *, 8> BlockFollower::open() {
  SmallVector<MachineInstr *, 8> Open;
  for (MachineInstr &MI : MBB)
    if (MI.isDebugValue() && !MI.isUndefDebugValue() && isCurrent(MI))
      Open.push_back(&MI);
  return Open;
}

/// Whether control passes from \p MI to the next instruction, and nothing else
/// happens.
static bool isInertMarker(const MachineInstr &MI) {
  return is_contained({BLOCK, LOOP, END_BLOCK, END_LOOP, END_IF},
                      MI.getOpcode());
}

/// Unoptimised code never writes a parameter. A variable that is only ever
/// found through one is there at every instruction, markers and pads included.
static void spreadParameters(MachineFunction &MF, Variables &Names) {
  int64_t NumParams =
      Signature(MF.getFunction(), StackVMSubtarget::of(MF)).Params.size();
  SmallMapVector<unsigned, SmallVector<MachineInstr *, 4>, 4> Statements;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        Statements[Names.numberOf(MI)].push_back(&MI);

  for (const auto &[Variable, All] : Statements) {
    MachineInstr &First = *All.front();
    const MachineOperand *Place = debugLocalOperand(First);
    if (!Place || Place->getOffset() >= NumParams ||
        !First.getParent()->isEntryBlock() ||
        !Names.overlapping(Variable).empty() ||
        any_of(All, [&](auto *MI) { return !MI->isEquivalentDbgInstr(First); }))
      continue;
    for (MachineInstr *Repeat : drop_begin(All))
      Repeat->eraseFromParent();
    for (MachineBasicBlock &MBB : drop_begin(MF))
      restate(First, *Place, MBB, MBB.begin());
  }
}

void StackVM::followVariables(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return;
  if (!MF.getVariableDbgInfo().empty() && !frameBaseLocal(MF))
    MF.getVariableDbgInfo().clear();

  Variables Names;
  if (!isOptimized(MF))
    spreadParameters(MF, Names);
  MachineBasicBlock &Last = MF.back();
  for (MachineBasicBlock &MBB : MF) {
    hoistDebugValues(MBB, isInertMarker);
    BlockFollower Follower(MBB, Names);
    Follower.run();

    // A location that reaches the last `end` needs no list of ranges.
    if (MBB.getNextNode() == &Last &&
        Last.getFirstNonDebugInstr()->getOpcode() == END_FUNCTION)
      for (const MachineInstr *MI : Follower.open())
        restate(*MI, MI->getOperand(0), Last, Last.back());

    // LLVM takes a constant of the entry block for the variable's value in the
    // whole function, unless it sees the variable without one.
    if (MBB.isEntryBlock() && !MBB.succ_empty())
      for (const MachineInstr *MI : Follower.open())
        if (MI->getOperand(0).isImm())
          for (const MachineOperand &Place : {nowhere(), MI->getOperand(0)})
            restate(*MI, Place, MBB, MBB.getFirstTerminator());
  }
}
