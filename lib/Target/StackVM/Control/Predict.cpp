/// \file
/// Says which way a branch nearly always goes. An engine then moves the other
/// way out of line, and saves registers for its calls only there.
///
/// Expects stack code on a graph of blocks, and opens some with a BRANCH_HINT.
/// A block is cold if the IR's weights say so, if it calls a `cold` function,
/// or if it leads only to cold blocks, as one that traps or throws does.
///
/// A hint adds to the download, so a way that never comes back gets none:
/// nothing is live after its calls. Guessing from the shape of the code gains
/// nothing either.
///
///   bb.0: JUMP_IF %full, %bb.1          bb.0: BRANCH_HINT 0
///         JUMP %bb.2              =>          JUMP_IF %full, %bb.1
///   bb.1: CALL @grow; JUMP %bb.2              JUMP %bb.2

#include "Control/Control.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// An edge is rare if the other one weighs this many times more.
constexpr uint64_t RareOdds = 100;

static bool isRareEdge(const BasicBlock &From, const BasicBlock &To) {
  const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  uint64_t Own, Other;
  if (!Branch || !Branch->isConditional() ||
      !Branch->hasMetadataOtherThanDebugLoc() ||
      !extractBranchWeights(*Branch, Own, Other))
    return false;
  if (Branch->getSuccessor(0) != &To)
    std::swap(Own, Other);
  return Own * RareOdds < Other;
}

static bool isRarelyEntered(const MachineBasicBlock &MBB) {
  const BasicBlock *Source = MBB.getBasicBlock();
  return Source && !Source->isEntryBlock() &&
         all_of(predecessors(Source), [&](const BasicBlock *From) {
           return isRareEdge(*From, *Source);
         });
}

static bool callsColdFunction(const MachineInstr &MI) {
  if (MI.getOpcode() != CALL)
    return false;
  const MachineOperand &Callee = MI.getOperand(MI.getNumExplicitDefs());
  const auto *F =
      Callee.isGlobal() ? dyn_cast<Function>(Callee.getGlobal()) : nullptr;
  return F && F->hasFnAttribute(Attribute::Cold);
}

void StackVM::predictBranches(MachineFunction &MF) {
  if (MF.size() == 1 || MF.getFunction().hasOptSize() ||
      !takesHints(MF.getTarget()))
    return;
  auto IsKnownCold = [](const MachineBasicBlock &MBB) {
    return isRarelyEntered(MBB) || any_of(MBB, callsColdFunction);
  };
  if (none_of(MF, [&](const MachineBasicBlock &MBB) {
        return (!MBB.succ_empty() || MBB.isReturnBlock()) && IsKnownCold(MBB);
      }))
    return;
  FlowGraph Graph = flowGraphOf(MF);
  Table<bool> IsCold(Graph.size()), ComesBack(Graph.size());
  for (unsigned N : reverse(Graph.reversePostOrder().drop_front())) {
    const MachineBasicBlock &MBB = *MF.getBlockNumbered(N);
    bool Returns = MBB.isReturnBlock();
    ComesBack[N] = Returns || any_of(Graph.successors(N), [&](unsigned To) {
                     return ComesBack[To] || Graph.isRetreating(N, To);
                   });
    IsCold[N] = MBB.isEHPad() || IsKnownCold(MBB) ||
                (!Returns && all_of(Graph.successors(N),
                                    [&](unsigned To) { return IsCold[To]; }));
  }

  for (unsigned N : Graph.reversePostOrder()) {
    MachineBasicBlock &MBB = *MF.getBlockNumbered(N);
    // What only cold blocks lead to is out of line already.
    IsCold[N] |= N != 0 && all_of(Graph.predecessors(N), [&](unsigned From) {
                   return IsCold[From] || Graph.isRetreating(From, N);
                 });
    auto Branch = MBB.getFirstTerminator();
    if (IsCold[N] || Branch == MBB.end() || Branch->getOpcode() != JUMP_IF)
      continue;
    unsigned Taken = Branch->getOperand(1).getMBB()->getNumber(),
             Other = MBB.back().getOperand(0).getMBB()->getNumber();
    if (IsCold[Taken] != IsCold[Other] &&
        ComesBack[IsCold[Taken] ? Taken : Other])
      BuildMI(MBB, MBB.begin(), DebugLoc(),
              MF.getSubtarget().getInstrInfo()->get(BRANCH_HINT))
          .addImm(IsCold[Other]);
  }
}
