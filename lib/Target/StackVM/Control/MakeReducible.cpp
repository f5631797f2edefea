/// \file
/// Gives each cycle with several entries a single one, since a `loop` can only
/// be entered at its start. The new entry is a dispatch: a block that chooses
/// among the old ones by a local, the label.
///
/// Expects stack code with numbered locals, so the new edges add no phis and
/// keep nothing alive. Leaves a reducible graph, in which no pad enters a
/// cycle.
///
///   bb.0: JUMP_IF %c, %bb.1          bb.0: JUMP_IF %c, %to1; JUMP %to2
///         JUMP %bb.2                 to1:  label = 0; JUMP %dispatch
///   bb.1: ...; JUMP %bb.2      =>    to2:  label = 1; JUMP %dispatch
///   bb.2: ...; JUMP %bb.1            dispatch: JUMP_TABLE label, %bb.1, %bb.2
///                                    bb.1: ...; label = 1; JUMP %dispatch
///                                    bb.2: ...; label = 0; JUMP %dispatch

#include "ABI/Signature.h"
#include "Control/Control.h"
#include "Control/DispatchPlan.h"
#include "Control/Exceptions/Exceptions.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Locals.h"
#include "Support/Limits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class DispatchBuilder {
public:
  explicit DispatchBuilder(MachineFunction &MF)
      : MF(MF), TII(*MF.getSubtarget().getInstrInfo()),
        Label(static_cast<unsigned>(
            std::max(surveyLocals(MF).size(),
                     Signature(MF.getFunction(), StackVMSubtarget::of(MF))
                         .Params.size()))) {}

  void add(const Dispatch &D);
  void redirectEdges();

private:
  MachineInstrBuilder append(MachineBasicBlock &MBB, unsigned Opcode) {
    return BuildMI(&MBB, DebugLoc(), TII.get(Opcode));
  }
  MachineInstrBuilder push(MachineBasicBlock &MBB, unsigned Opcode) {
    return append(MBB, Opcode)
        .addDef(MF.getRegInfo().createVirtualRegister(&I32RegClass));
  }
  MachineBasicBlock &buildTables(ArrayRef<unsigned> Entries);

  MachineFunction &MF;
  const TargetInstrInfo &TII;
  /// One local serves all dispatches: each reads it right after it is set.
  unsigned Label;
  /// By the ends of an edge, the block that it now goes to.
  DenseMap<std::pair<MachineBasicBlock *, MachineBasicBlock *>,
           MachineBasicBlock *>
      Detours;
};

} // namespace

/// A table that would be too long passes its last labels on to another.
MachineBasicBlock &DispatchBuilder::buildTables(ArrayRef<unsigned> Entries) {
  MachineBasicBlock &Header = appendBlock(MF);
  MachineBasicBlock *MBB = &Header;
  for (unsigned First = 0; MBB; First += MaxBranchTableSize - 1) {
    Register Index = push(*MBB, LOCAL_GET).addImm(Label).getReg(0);
    if (First) {
      Register Base = push(*MBB, I32_CONST).addImm(First).getReg(0);
      Index = push(*MBB, I32_SUB).addUse(Index).addUse(Base).getReg(0);
    }
    auto Table = append(*MBB, JUMP_TABLE).addUse(Index);
    for (unsigned Entry :
         Entries.drop_front(First).take_front(MaxBranchTableSize - 1))
      Table.addMBB(MF.getBlockNumbered(Entry));
    MachineBasicBlock *Rest = nullptr;
    if (Entries.size() - First >= MaxBranchTableSize)
      Table.addMBB(Rest = &appendBlock(MF));
    updateSuccessors(*std::exchange(MBB, Rest));
  }
  return Header;
}

void DispatchBuilder::add(const Dispatch &D) {
  MachineBasicBlock &Header = buildTables(D.Entries);
  // Edges from inside and outside must not share a block, which would be a
  // second entry.
  DenseMap<std::pair<unsigned, unsigned>, MachineBasicBlock *> Setters;
  for (auto [From, Entry, IsInsideCycle] : D.Edges) {
    MachineBasicBlock *&Setter = Setters[{Entry, IsInsideCycle}];
    if (!Setter) {
      Setter = &appendBlock(MF);
      Register Value = push(*Setter, I32_CONST).addImm(Entry).getReg(0);
      append(*Setter, LOCAL_SET).addImm(Label).addUse(Value);
      appendJump(*Setter, Header);
    }
    Detours[{MF.getBlockNumbered(From),
             MF.getBlockNumbered(D.Entries[Entry])}] = Setter;
  }
}

void DispatchBuilder::redirectEdges() {
  for (MachineBasicBlock &From : MF)
    redirect(From, [&](MachineBasicBlock *To) {
      return Detours.lookup_or({&From, To}, To);
    });
  Detours.clear();
}

/// Copies of pads may multiply with the nesting of cycles. Real code needs a
/// round or two.
constexpr unsigned MaxRounds = 64, MaxGrowth = 32;

void StackVM::makeReducible(MachineFunction &MF) {
  // Two entries of a cycle take a third block to choose between them.
  if (MF.size() < 3)
    return;
  std::optional<DispatchBuilder> Builder;
  size_t MaxSize = size_t{MaxGrowth} * MF.size();
  for (unsigned Round = 0; Round != MaxRounds && MF.size() <= MaxSize;
       ++Round) {
    Handlers Exceptions = handlersOf(MF);
    FlowGraph Graph = controlGraphOf(MF, Exceptions);
    std::vector<Dispatch> Dispatches = planDispatches(Graph);
    if (!Exceptions.empty() &&
        copyPadsThatEnterCycles(MF, Graph, Exceptions, Dispatches))
      continue;
    if (Dispatches.empty()) {
      if (Round == 0 || padsDominateRethrows(Graph, Exceptions))
        return;
      break;
    }

    if (!Builder)
      Builder.emplace(MF);
    for (const Dispatch &D : Dispatches)
      Builder->add(D);
    Builder->redirectEdges();
    // A pad may still head a loop.
    if (Exceptions.empty())
      return;
  }
  refuse(MF, "its exception handlers enter too many nested cycles; move some "
             "into functions of their own");
}
