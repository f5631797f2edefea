/// \file
/// Finds the part of a function that needs its frame, so that a fast path does
/// not build one.
///
/// A block needs the frame if it names an object, or if one may be live there:
/// from a start of its lifetime to an end, or without markers from a use on.
/// One block dominates all those, and the frame lasts until control leaves what
/// it dominates. A dead end that only has arguments to pass, as before
/// `abort()`, builds a frame of its own, and never takes it down.
///
///   bb.0 -> bb.1, bb.2, bb.3
///   bb.1 -> bb.2     uses a buffer    builds the frame, and takes it down
///   bb.2             returns
///   bb.3             prints, aborts   builds its own

#include "ABI/Signature.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/InstrInfo.h"
#include "SSA/SSA.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Each of these adds about ten bytes.
constexpr unsigned MaxExits = 2, MaxDeadEnds = 6;

/// The walks of all objects together visit a block no more often, on average.
constexpr unsigned MaxVisits = 8;

static bool isDeadEnd(const MachineBasicBlock &MBB) {
  return MBB.succ_empty() && !MBB.isReturnBlock();
}

/// Code that saves the stack pointer would find it in two states.
static bool namesStackPointer(const MachineInstr &MI) {
  return any_of(MI.operands(), [](const MachineOperand &Operand) {
    return Operand.isSymbol() &&
           Operand.getSymbolName() == StringRef(StackPointerName);
  });
}

namespace {

class ExtentFinder {
public:
  explicit ExtentFinder(MachineFunction &MF)
      : MF(MF), Graph(flowGraphOf(MF)), Needs(Graph.size()) {}

  std::optional<FrameExtent> run(ArrayRef<MachineInstr *> Addresses,
                                 ArrayRef<MachineInstr *> Markers);

private:
  enum Need : uint8_t { Nothing, Temporaries, Everything };

  struct Object {
    SmallVector<unsigned, 4> Users;
    /// By block: whether its last marker is a start.
    SmallDenseMap<unsigned, bool, 4> Markers;
    bool HasStart = false;
  };

  void note(int Index, unsigned Block);
  bool spread(const Object &Of);
  bool canReturnWithout(unsigned Home) const;
  std::optional<FrameExtent> enclose();

  MachineFunction &MF;
  FlowGraph Graph;
  Table<Need> Needs;
  size_t NumVisits = 0;
};

} // namespace

void ExtentFinder::note(int Index, unsigned Block) {
  // Debug info has one base for all the variables of a function.
  bool IsVariable = MF.getFrameInfo().getObjectAllocation(Index);
  Needs[Block] = std::max(Needs[Block],
                          IsVariable || !isDeadEnd(*MF.getBlockNumbered(Block))
                              ? Everything
                              : Temporaries);
}

/// Marks the blocks on entry to which the object may be live. Returns false if
/// that takes too long.
bool ExtentFinder::spread(const Object &Of) {
  SmallVector<unsigned, 16> Work;
  if (!Of.HasStart)
    append_range(Work, Of.Users);
  for (auto [Block, IsStart] : Of.Markers)
    if (IsStart)
      Work.push_back(Block);
  SmallDenseSet<unsigned, 16> Seen;
  while (!Work.empty())
    for (unsigned To : Graph.successors(Work.pop_back_val())) {
      if (!Seen.insert(To).second)
        continue;
      Needs[To] = Everything;
      if (!Of.HasStart || !Of.Markers.contains(To))
        Work.push_back(To);
    }
  return (NumVisits += Seen.size()) <= size_t{MaxVisits} * Graph.size();
}

bool ExtentFinder::canReturnWithout(unsigned Home) const {
  Table<bool> IsReached(Graph.size());
  return any_of(Graph.reversePostOrder(), [&](unsigned N) {
    IsReached[N] = N != Home &&
                   (N == 0 || any_of(Graph.predecessors(N), [&](unsigned From) {
                      return IsReached[From];
                    }));
    return IsReached[N] && MF.getBlockNumbered(N)->isReturnBlock();
  });
}

std::optional<FrameExtent> ExtentFinder::enclose() {
  Tree Dominators = findDominators(Graph);
  unsigned Home = None;
  for (unsigned N : Graph.reversePostOrder())
    if (Needs[N] == Everything)
      Home = Home == None ? N : Dominators.commonAncestor(Home, N);
  if (Home != None && Home != 0) {
    LoopNest Loops(Graph, Dominators);
    while (Loops.depth(Home) != 0)
      Home =
          Dominators.parent(Loops.nesting().ancestorAt(Loops.loopOf(Home), 1));
  }
  if (!canReturnWithout(Home))
    return std::nullopt;

  FrameExtent Result{Home == None ? nullptr : MF.getBlockNumbered(Home),
                     BitVector(Graph.size())};
  for (unsigned N : Graph.reversePostOrder())
    Result.Blocks[N] = N == Home || Result.Blocks[Dominators.parent(N)];
  for (unsigned N : Graph.reversePostOrder()) {
    if (!Result.Blocks[N]) {
      if (Needs[N] != Nothing)
        Result.DeadEnds.push_back(MF.getBlockNumbered(N));
      continue;
    }
    for (unsigned To : Graph.successors(N))
      if (!Result.Blocks[To] && !isDeadEnd(*MF.getBlockNumbered(To)))
        Result.Exits.emplace_back(MF.getBlockNumbered(N),
                                  MF.getBlockNumbered(To));
  }
  if (Result.Exits.size() > MaxExits || Result.DeadEnds.size() > MaxDeadEnds)
    return std::nullopt;
  return Result;
}

std::optional<FrameExtent> ExtentFinder::run(ArrayRef<MachineInstr *> Addresses,
                                             ArrayRef<MachineInstr *> Markers) {
  SmallVector<Object, 4> Objects(MF.getFrameInfo().getObjectIndexEnd());
  for (MachineInstr *MI : Addresses)
    for (MachineOperand &Use :
         MF.getRegInfo().use_nodbg_operands(MI->getOperand(0).getReg())) {
      int Index = MI->getOperand(1).getIndex();
      note(Index,
           Objects[Index].Users.emplace_back(blockOfUse(Use).getNumber()));
    }
  for (MachineInstr *MI : Markers) {
    int Index = MI->getOperand(0).getIndex();
    bool IsStart = MI->getOpcode() == LIFETIME_START;
    if (Objects[Index].Users.empty())
      continue;
    Objects[Index].HasStart |= IsStart;
    Objects[Index].Markers[MI->getParent()->getNumber()] = IsStart;
    if (IsStart)
      note(Index, MI->getParent()->getNumber());
  }
  if (Needs.front() != Nothing ||
      !all_of(Objects, [&](const Object &Of) { return spread(Of); }))
    return std::nullopt;
  return enclose();
}

FrameExtent StackVM::findFrameExtent(MachineFunction &MF,
                                     ArrayRef<MachineInstr *> Addresses,
                                     ArrayRef<MachineInstr *> Markers) {
  if (MF.size() > 1 && isOptimized(MF) && !MF.getFunction().hasOptSize() &&
      !MF.getFrameInfo().hasVarSizedObjects() && !MF.exposesReturnsTwice())
    if (std::optional<FrameExtent> Part =
            ExtentFinder(MF).run(Addresses, Markers);
        Part && none_of(MF, [](const MachineBasicBlock &MBB) {
          return MBB.isEHPad() || any_of(MBB, namesStackPointer);
        }))
      return *std::move(Part);
  return {&MF.front(), BitVector(MF.getNumBlockIDs(), true)};
}
