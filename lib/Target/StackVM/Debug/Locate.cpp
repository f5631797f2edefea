/// \file
/// Turns "the variable is this value" into "the variable is in this local".
///
/// A local may be reused as soon as the code is done with a value, while the
/// variable lives on. So this tracks both which value each variable is and
/// which value each local holds, and gives a location only where the two meet.
/// Each block then opens with its own locations, which lets later passes drop
/// and add blocks.
///
///   bb.0: %x = SET %0                   bb.0: %x = SET %0
///         DBG_VALUE %x, !x        =>          DBG_VALUE local 3, !x
///   bb.1: ...                           bb.1: DBG_VALUE local 3, !x
///
/// A value that only the operand stack holds keeps its register, and
/// followVariables() does the rest.

#include "Debug/Debug.h"
#include "Debug/DebugValues.h"
#include "Debug/SlotFlow.h"
#include "Machine/Blocks.h"
#include "Machine/Locals.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace llvm::StackVM;

// Variables and locals are the even and the odd slots. A variable's content is
// the number of an assignment, and a local's is that of a register.
static unsigned variableSlot(unsigned Variable) { return 2 * Variable; }
static unsigned localSlot(unsigned Local) { return 2 * Local + 1; }
static bool isVariable(unsigned Slot) { return Slot % 2 == 0; }

/// Makes \p Place name the constant or the local that its register came from.
static void lookThroughFetch(MachineOperand &Place,
                             const MachineRegisterInfo &MRI) {
  if (!Place.isReg() || !Place.getReg())
    return;
  const MachineInstr *Def = MRI.getVRegDef(Place.getReg());
  if (!Def || Def->isImplicitDef())
    return Place.setReg(Register());
  if (Def->getOpcode() == GET || Def->getOpcode() == TEE)
    return Place.setReg(Def->getOperand(1).getReg());
  if (!Def->isMoveImmediate())
    return;
  const MachineOperand &Bits = Def->getOperand(1);
  if (Bits.isImm() && Def->getNumOperands() == 2)
    Place.ChangeToImmediate(Bits.getImm());
  else if (Bits.isFPImm())
    Place.ChangeToFPImmediate(Bits.getFPImm());
  else
    Place.setReg(Register());
}

namespace {

using Scope = std::pair<const DILocalScope *, const DILocation *>;

class Locator {
public:
  Locator(MachineFunction &MF,
          function_ref<std::optional<unsigned>(Register)> LocalOf)
      : MF(MF), MRI(MF.getRegInfo()), LocalOf(LocalOf), Graph(flowGraphOf(MF)),
        HasSource(Graph.size()) {}

  void run();

private:
  void readAssignments(MachineBasicBlock &MBB);
  void readScopes();
  template <typename Visitor>
  void forEachWrite(MachineInstr &MI, Visitor Visit);
  SlotWrites summarize(MachineBasicBlock &MBB);
  bool matters(unsigned Slot, unsigned Block) const;
  void rewrite(MachineBasicBlock &MBB, const Bindings &Entry);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  function_ref<std::optional<unsigned>(Register)> LocalOf;
  FlowGraph Graph;
  Variables Names;

  /// The DBG_VALUEs as they were. Equal ones have the number of the first.
  Table<MachineInstr *> Assignments;
  DenseMap<std::tuple<unsigned, MachineOperand, const DIExpression *>, unsigned>
      AssignmentNumbers;
  DenseSet<Register> AssignedValues;
  /// By variable.
  Table<Scope> Scopes;
  /// The rank of the last block with code of each scope.
  DenseMap<Scope, unsigned> ScopeEnds;
  /// By block: whether any of its code has a source position.
  Table<bool> HasSource;
};

} // namespace

static Scope scopeOf(const DILocalScope *Block, const DILocation *InlinedAt) {
  return {Block->getNonLexicalBlockFileScope(), InlinedAt};
}

static Scope parentOf(Scope S) {
  if (const auto *Block = dyn_cast<DILexicalBlockBase>(S.first))
    return scopeOf(Block->getScope(), S.second);
  return S.second ? scopeOf(S.second->getScope(), S.second->getInlinedAt())
                  : Scope();
}

void Locator::readAssignments(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : MBB) {
    if (MI.isDebugValueList())
      MI.setDebugValueUndef();
    if (!MI.isDebugValue())
      continue;
    MachineOperand &Place = MI.getDebugOperand(0);
    lookThroughFetch(Place, MRI);
    if (Place.isReg())
      AssignedValues.insert(Place.getReg());
    unsigned Variable = Names.numberOf(MI);
    if (Variable == Scopes.size())
      Scopes.push_back(scopeOf(MI.getDebugVariable()->getScope(),
                               MI.getDebugLoc().getInlinedAt()));
    AssignmentNumbers.try_emplace({Variable, Place, MI.getDebugExpression()},
                                  Assignments.size());
    Assignments.push_back(&MI);
  }
  // Operands are fetched right after the operation before, but they belong to
  // the next statement, where a debugger stops.
  hoistDebugValues(MBB, [](const MachineInstr &MI) {
    return MI.getOpcode() == GET || MI.isMoveImmediate();
  });
}

void Locator::readScopes() {
  for (unsigned N : reverse(Graph.reversePostOrder()))
    for (const MachineInstr &MI : *MF.getBlockNumbered(N)) {
      const DILocation *Position = MI.getDebugLoc();
      if (!Position || MI.isDebugInstr())
        continue;
      HasSource[N] = true;
      Scope S = scopeOf(Position->getScope(), Position->getInlinedAt());
      while (S.first && ScopeEnds.try_emplace(S, Graph.rank(N)).second)
        S = parentOf(S);
    }
}

bool Locator::matters(unsigned Slot, unsigned Block) const {
  return !isVariable(Slot) || !HasSource[Block] ||
         Graph.rank(Block) <= ScopeEnds.lookup(Scopes[Slot / 2]);
}

/// Calls \p Visit with each slot that \p MI writes, and its new content.
template <typename Visitor>
void Locator::forEachWrite(MachineInstr &MI, Visitor Visit) {
  if (MI.isDebugValue()) {
    unsigned Variable = Names.numberOf(MI);
    for (unsigned Other : Names.overlapping(Variable))
      Visit(variableSlot(Other), None);
    Visit(variableSlot(Variable),
          MI.isUndefDebugValue()
              ? None
              : AssignmentNumbers.at({Variable, MI.getDebugOperand(0),
                                      MI.getDebugExpression()}));
  } else if (MI.getOpcode() == LOCAL_SET || MI.getOpcode() == LOCAL_TEE) {
    Visit(localSlot(localOperand(MI)->getImm()), None); // A copy for a phi.
  } else if (!MI.isImplicitDef()) {
    for (const MachineOperand &Def : MI.all_defs()) {
      Register Value = Def.getReg();
      // The local of an unused phi may never be declared.
      bool IsKnown = AssignedValues.contains(Value) &&
                     !(MI.isPHI() && MRI.use_nodbg_empty(Value));
      if (std::optional<unsigned> Local = LocalOf(Value))
        Visit(localSlot(*Local), IsKnown ? Value.id() : None);
    }
  }
}

SlotWrites Locator::summarize(MachineBasicBlock &MBB) {
  SlotWrites Block;
  Block.IsPad = MBB.isEHPad();
  for (MachineInstr &MI : MBB) {
    if (MI.isCall() || (MI.isTerminator() && !MI.isBranch()))
      Block.NumBeforeThrow = Block.Writes.size();
    forEachWrite(MI, [&](unsigned Slot, unsigned Content) {
      Block.Writes.emplace_back(Slot, Content);
    });
  }
  return Block;
}

void Locator::rewrite(MachineBasicBlock &MBB, const Bindings &Entry) {
  SmallDenseMap<unsigned, unsigned, 32> Contents(Entry.begin(), Entry.end());
  auto Write = [&](unsigned Slot, unsigned Content) {
    Contents[Slot] = Content;
  };
  SmallDenseSet<Register, 16> Pushed;
  // For values that are still to be computed, the assignments that wait.
  SmallDenseMap<Register, SmallVector<MachineInstr *, 1>, 8> Waiting;
  auto PlaceOf = [&](const MachineInstr &Assignment) {
    const MachineOperand &Value = Assignment.getDebugOperand(0);
    if (!Value.isReg() || !Value.getReg())
      return Value;
    std::optional<unsigned> Local = LocalOf(Value.getReg());
    if (Local && Contents.lookup(localSlot(*Local)) == Value.getReg().id())
      return MachineOperand::CreateTargetIndex(InLocal, *Local);
    return !Local && Pushed.contains(Value.getReg()) ? Value : nowhere();
  };
  auto IsCurrent = [&](const MachineInstr &Assignment) {
    unsigned Variable = Names.numberOf(Assignment);
    return Contents.lookup_or(variableSlot(Variable), None) ==
           AssignmentNumbers.at({Variable, Assignment.getDebugOperand(0),
                                 Assignment.getDebugExpression()});
  };

  MachineBasicBlock::iterator Body = MBB.begin();
  for (; Body != MBB.end() && (Body->isPHI() || Body->getOpcode() == ARGS);
       ++Body)
    forEachWrite(*Body, Write);
  // A pad must open with its catch, and does nothing else.
  for (auto [Slot, Content] : Entry)
    if (isVariable(Slot) && !MBB.isEHPad())
      if (MachineOperand Place = PlaceOf(*Assignments[Content]); !Place.isReg())
        restate(*Assignments[Content], Place, MBB, Body);

  for (MachineInstr &MI : make_early_inc_range(make_range(Body, MBB.end()))) {
    forEachWrite(MI, Write);
    auto Next = std::next(MachineBasicBlock::iterator(MI));
    if (MI.isNonListDebugValue()) {
      if (restate(MI, PlaceOf(MI), MBB, Next).isUndefDebugValue() &&
          !MI.isUndefDebugValue())
        Waiting[MI.getOperand(0).getReg()].push_back(&MI);
      continue;
    }
    for (const MachineOperand &Def : MI.all_defs()) {
      if (!AssignedValues.contains(Def.getReg()))
        continue;
      Pushed.insert(Def.getReg());
      for (const MachineInstr *Assignment : Waiting.lookup(Def.getReg()))
        if (IsCurrent(*Assignment))
          restate(*Assignment, PlaceOf(*Assignment), MBB, Next);
    }
  }
}

void Locator::run() {
  for (MachineBasicBlock &MBB : MF)
    readAssignments(MBB);
  if (Assignments.empty())
    return;
  readScopes();
  Table<SlotWrites> Blocks;
  for (MachineBasicBlock &MBB : MF)
    Blocks.push_back(summarize(MBB));
  std::vector<Bindings> Entries =
      findEntryBindings(Graph, Blocks, [&](unsigned Slot, unsigned Block) {
        return matters(Slot, Block);
      });
  for (MachineBasicBlock &MBB : MF)
    rewrite(MBB, Entries[MBB.getNumber()]);
  for (MachineInstr *Assignment : Assignments)
    if (Assignment->isNonListDebugValue())
      Assignment->eraseFromParent();
}

void StackVM::locateVariables(
    MachineFunction &MF,
    function_ref<std::optional<unsigned>(Register)> LocalOf) {
  if (MF.getFunction().getSubprogram())
    Locator(MF, LocalOf).run();
}
