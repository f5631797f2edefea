#include "Control/Exceptions/Handlers.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "Machine/Blocks.h"
#include "Machine/Unwinding.h"
#include "Support/Diagnostics.h"

using namespace llvm;
using namespace llvm::StackVM;

Handlers StackVM::handlersOf(MachineFunction &MF) {
  Handlers Result;
  if (none_of(MF, [](const MachineBasicBlock &MBB) { return MBB.isEHPad(); }))
    return Result;
  MF.RenumberBlocks();
  Result.Nodes.resize(MF.size());
  for (MachineBasicBlock &MBB : MF) {
    Handlers::Node &Node = Result.Nodes[MBB.getNumber()];
    if (MBB.isEHPad()) {
      const MachineInstr &Catch = catchOf(MBB);
      Result.IsLegacy = !Catch.isPseudo();
      Node.IsPad = true;
      Node.ReceivesValue = Catch.getNumOperands() != 0;
      if (Catch.getNumOperands() == 2)
        Node.Tag =
            find(TagNames, StringRef(Catch.getOperand(1).getSymbolName())) -
            std::begin(TagNames);
    }
    Handlers::Node *Passer = &Node;
    for (const MachineBasicBlock *Pad : padsOf(MBB)) {
      unsigned Next = Pad->getNumber();
      STACKVM_INVARIANT(Passer->Pad == None || Passer->Pad == Next,
                        "a pad passes exceptions on to two others");
      Passer->Pad = Next;
      Passer = &Result.Nodes[Next];
    }
    Node.Unwinds = Passer != &Node || mayUnwind(MBB);
    if (!MBB.empty() && MBB.back().getOpcode() == RETHROW_FROM)
      Node.Rethrown = MBB.back().getOperand(0).getMBB()->getNumber();
  }
  return Result;
}

FlowGraph StackVM::controlGraphOf(MachineFunction &MF,
                                  const Handlers &Exceptions) {
  if (Exceptions.empty())
    return flowGraphOf(MF);
  Lists Edges;
  for (const MachineBasicBlock &MBB : MF) {
    const Handlers::Node &Node = Exceptions.Nodes[MBB.getNumber()];
    Edges.open();
    if (!Node.IsPad)
      for (unsigned Pad = Node.Pad; Pad != None;
           Pad = Exceptions.Nodes[Pad].Pad)
        Edges.add(Pad);
    for (const MachineBasicBlock *Successor : MBB.successors())
      if (!Successor->isEHPad())
        Edges.add(Successor->getNumber());
    if (Node.IsPad && Node.Pad != None)
      Edges.add(Node.Pad);
  }
  return FlowGraph(std::move(Edges));
}
