/// \file
/// Copies the pads at which exceptions enter a cycle, for MakeReducible.cpp.
///
/// An unwind edge can neither go backwards nor pass a dispatch. So where a pad
/// is an entry of a cycle, the edges from outside get a copy of it. The copy
/// lies outside the cycle, and enters it by a plain jump.

#include "Control/Exceptions/Exceptions.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "Machine/Blocks.h"
#include "Machine/Unwinding.h"
#include "Support/Dominance.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class PadCopier {
public:
  PadCopier(MachineFunction &MF, const FlowGraph &Graph,
            const Handlers &Exceptions)
      : MF(MF), Graph(Graph), Exceptions(Exceptions) {
    Table<unsigned> Rethrown(
        map_range(Exceptions.Nodes, std::mem_fn(&Handlers::Node::Rethrown)));
    Rethrows = Lists::groupBy(Rethrown, Graph.size());
  }

  /// Gives \p Sources their own copies of their pads.
  void copyFor(ArrayRef<unsigned> Sources);

private:
  using Block = MachineBasicBlock;

  void choose(ArrayRef<unsigned> Sources);
  void fill(Block &Copy, const Block &Original);

  MachineFunction &MF;
  const FlowGraph &Graph;
  const Handlers &Exceptions;
  /// By pad.
  Lists Rethrows;
  MapVector<Block *, Block *> Copies;
};

} // namespace

/// A legacy `rethrow` belongs to one `catch_all`, so all that leads from a pad
/// to its rethrows is copied with it, and so are the pads of those blocks.
void PadCopier::choose(ArrayRef<unsigned> Sources) {
  Copies.clear();
  Table<unsigned> Work;
  for (unsigned Source : Sources)
    Work.push_back(Exceptions.Nodes[Source].Pad);
  while (!Work.empty()) {
    unsigned N = Work.pop_back_val();
    if (N == None || Copies.contains(MF.getBlockNumbered(N)))
      continue;
    Copies[MF.getBlockNumbered(N)] = &appendBlock(MF);
    Work.push_back(Exceptions.Nodes[N].Pad);
    Table<unsigned> Region(Rethrows[N]);
    SmallDenseSet<unsigned, 16> Walked = {N};
    while (!Region.empty()) {
      unsigned Inner = Region.pop_back_val();
      if (!Walked.insert(Inner).second)
        continue;
      Work.push_back(Inner);
      append_range(Region, Graph.predecessors(Inner));
    }
  }
}

void PadCopier::fill(Block &Copy, const Block &Original) {
  // Between blocks the stack is empty, so registers are the block's own.
  SmallDenseMap<Register, Register> Values;
  for (const MachineInstr &MI : Original) {
    MachineInstr *Clone = MF.CloneMachineInstr(&MI);
    for (MachineOperand &Operand : Clone->operands())
      if (Operand.isMBB()) {
        if (Block *Own = Copies.lookup(Operand.getMBB()))
          Operand.setMBB(Own);
      } else if (Operand.isReg()) {
        Register Reg = Operand.getReg();
        if (Operand.isDef())
          Values[Reg] = MF.getRegInfo().cloneVirtualRegister(Reg);
        Operand.setReg(Values.lookup(Reg));
      }
    Copy.push_back(Clone);
  }
  Copy.setIsEHPad(Original.isEHPad());
  for (Block *Successor : Original.successors()) {
    Block *Own = Copies.lookup(Successor);
    Copy.addSuccessorWithoutProb(Own ? Own : Successor);
  }
}

void PadCopier::copyFor(ArrayRef<unsigned> Sources) {
  choose(Sources);
  for (auto [Original, Copy] : Copies)
    fill(*Copy, *Original);
  for (unsigned Source : Sources) {
    Block &From = *MF.getBlockNumbered(Source);
    for (Block *Pad : padsOf(From))
      if (Block *Copy = Copies.lookup(Pad))
        From.replaceSuccessor(Pad, Copy);
  }
}

bool StackVM::copyPadsThatEnterCycles(MachineFunction &MF,
                                      const FlowGraph &Graph,
                                      const Handlers &Exceptions,
                                      ArrayRef<Dispatch> Dispatches) {
  // For each cycle, the blocks outside it that unwind into it. A pad that
  // passes exceptions there is copied for the blocks that unwind to both.
  SmallVector<Table<unsigned>, 0> Groups;
  bool HasPadEntry = false;
  auto Enter = [&](unsigned From, unsigned To, bool IsInside) {
    HasPadEntry |= Exceptions.isPad(To);
    if (Exceptions.isPad(To) && !Exceptions.isPad(From) && !IsInside)
      Groups.back().push_back(From);
  };
  for (const Dispatch &D : Dispatches) {
    Groups.emplace_back();
    for (auto [From, Entry, IsInside] : D.Edges)
      Enter(From, D.Entries[Entry], IsInside);
  }
  if (Dispatches.empty())
    for (unsigned N : Graph.reversePostOrder()) {
      auto IsBack = [&](unsigned From) { return Graph.isRetreating(From, N); };
      if (!Exceptions.isPad(N) || none_of(Graph.predecessors(N), IsBack))
        continue;
      Groups.emplace_back();
      for (unsigned From : Graph.predecessors(N))
        Enter(From, N, IsBack(From));
    }
  if (!HasPadEntry)
    return false;

  PadCopier Copier(MF, Graph, Exceptions);
  for (ArrayRef<unsigned> Sources : Groups)
    Copier.copyFor(Sources);
  eraseUnreachableBlocks(MF, flowGraphOf(MF));
  return true;
}

bool StackVM::padsDominateRethrows(const FlowGraph &Graph,
                                   const Handlers &Exceptions) {
  Tree Dominators = findDominators(Graph);
  for (auto [N, Node] : enumerate(Exceptions.Nodes))
    if (Node.Rethrown != None && !Dominators.isAncestor(Node.Rethrown, N))
      return false;
  return true;
}
