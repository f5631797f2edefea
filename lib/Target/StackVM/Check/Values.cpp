/// \file
/// Runs each block once, on symbols. An operand is then either a named value,
/// or whatever some local held when the block began.
///
/// The second kind leaves a claim: "on entry to this block, local 3 holds %7".
/// A claim is passed back along every edge, where a phi becomes its input,
/// until it meets a write to the local or the start of the function. One that
/// comes round a loop to itself holds, by induction on the path. So the work is
/// the sum of the live ranges, in blocks, and no table of locals by blocks is
/// ever made.

#include "Check/Values.h"
#include "ABI/Signature.h"

using namespace llvm;
using namespace llvm::StackVM;

using SSAValue = SSASnapshot::Value;
using Operation = SSASnapshot::Operation;
using Block = const MachineBasicBlock *;

namespace {

struct Symbol {
  enum : uint8_t { Unknown, Named, HeldByLocal } Kind = Unknown;
  /// A name, or a local.
  unsigned Index = 0;
};

struct Claim {
  Block Where;
  unsigned Local, Name;
};

/// A bit for each claim, since those of one live range lie side by side.
class ClaimSet {
public:
  bool insert(const Claim &C) {
    uint64_t &Word = wordOf(C), Before = Word;
    return (Word |= bitOf(C)) != Before;
  }
  void erase(const Claim &C) { wordOf(C) &= ~bitOf(C); }

private:
  uint64_t &wordOf(const Claim &C) {
    return Words[{C.Local, C.Name, C.Where->getNumber() / 64}];
  }
  static uint64_t bitOf(const Claim &C) {
    return uint64_t{1} << C.Where->getNumber() % 64;
  }

  DenseMap<std::tuple<unsigned, unsigned, unsigned>, uint64_t> Words;
};

class ValueChecker {
public:
  ValueChecker(const SSASnapshot &SSA, const MachineFunction &MF,
               Lexicon &Words)
      : SSA(SSA), MF(MF), Words(Words),
        NumParams(Signature(MF.getFunction(), StackVMSubtarget::of(MF))
                      .Params.size()),
        Symbols(MF.getRegInfo().getNumVirtRegs()),
        Predecessors(MF.getNumBlockIDs()) {}

  Error run();

private:
  bool isOriginal(Block B) const { return SSA.Blocks.contains(B); }
  Symbol &symbolOf(const MachineOperand &Operand) {
    return Symbols[Operand.getReg().virtRegIndex()];
  }
  Symbol heldOnUnwinding(Block B, unsigned Local) const {
    return Written.lookup_or({B, Local}, Symbol{Symbol::HeldByLocal, Local});
  }
  Symbol held(Block B, unsigned Local) const {
    return WrittenLate.lookup_or({B, Local}, heldOnUnwinding(B, Local));
  }

  void addEdge(Block From, Block To);
  void findEdges();
  bool leadsTo(Block Target, Block Original) const;
  bool runBookkeeping(const MachineInstr &MI, bool IsLate);
  const char *compare(const MachineInstr &MI, const Operation &Op);
  Error runBlock(const MachineBasicBlock &MBB);

  bool assume(Block B, Symbol Actual, unsigned Name);
  bool passBack(Claim C);
  bool proves(Block B, Symbol Actual, unsigned Name);
  Error checkInputs(const MachineInstr &MI, const Operation &Op);

  const SSASnapshot &SSA;
  const MachineFunction &MF;
  Lexicon &Words;
  size_t NumParams;
  /// By register index.
  std::vector<Symbol> Symbols;
  /// What each block last wrote to each local. The writes that its pads do not
  /// see are late.
  DenseMap<std::pair<Block, unsigned>, Symbol> Written, WrittenLate;
  /// The blocks that can run, and by number those among them that lead to each.
  SmallVector<Block, 32> Reached;
  std::vector<SmallVector<Block, 2>> Predecessors;
  SmallVector<std::pair<const MachineInstr *, const Operation *>, 64> Ran;
  /// The claims that are proved, or are among the Pending of the current proof.
  ClaimSet Assumed;
  SmallVector<Claim, 32> Pending;
};

} // namespace

void ValueChecker::addEdge(Block From, Block To) {
  SmallVectorImpl<Block> &Before = Predecessors[To->getNumber()];
  if (Before.empty() && To != &MF.front())
    Reached.push_back(To);
  if (Before.empty() || Before.back() != From)
    Before.push_back(From);
}

/// The jumps say where control goes, whatever the lists of successors do.
void ValueChecker::findEdges() {
  Reached.push_back(&MF.front());
  for (size_t I = 0; I != Reached.size(); ++I) {
    Block From = Reached[I];
    for (const MachineInstr &Jump : From->terminators())
      for (const MachineOperand &Target : Jump.operands())
        if (Jump.isBranch() && Target.isMBB())
          addEdge(From, Target.getMBB());
    for (Block Pad : padsAfter(*From))
      addEdge(From, Pad);
  }
}

/// Whether \p Target is \p Original, or splits one edge to it.
bool ValueChecker::leadsTo(Block Target, Block Original) const {
  if (isOriginal(Target))
    return Target == Original;
  auto Jump = Target->getFirstTerminator();
  return Predecessors[Target->getNumber()].size() == 1 &&
         Jump != Target->end() && Jump->getOpcode() == JUMP &&
         Jump->getOperand(0).getMBB() == Original;
}

/// Runs \p MI if it is of a kind that the passes may add wherever they like.
bool ValueChecker::runBookkeeping(const MachineInstr &MI, bool IsLate) {
  Block B = MI.getParent();
  if (std::optional<unsigned> Local = localOf(MI)) {
    for (const MachineOperand &Input : inputsOf(MI))
      (IsLate ? WrittenLate : Written)[{B, *Local}] = symbolOf(Input);
    for (const MachineOperand &Result : resultsOf(MI))
      symbolOf(Result) = held(B, *Local);
    return true;
  }
  if (MI.isMoveImmediate()) {
    auto Known = SSA.Constants.find({MI.getOpcode(), Words.immediatesOf(MI)});
    if (Known != SSA.Constants.end())
      symbolOf(MI.getOperand(0)) = {Symbol::Named, Known->second};
    return true;
  }
  return MI.isMetaInstruction() || MI.getOpcode() == DROP ||
         (MI.getOpcode() == JUMP && !isOriginal(B));
}

/// Returns how \p MI differs from \p Op, its inputs' values aside, or null.
const char *ValueChecker::compare(const MachineInstr &MI, const Operation &Op) {
  if (MI.getParent() != Op.Block)
    return "an instruction has left its block";
  if (MI.getOpcode() != Op.Opcode && MI.getOpcode() != Words.swapped(Op.Opcode))
    return "an opcode has changed";
  if (Words.immediatesOf(MI) != Op.Immediates ||
      range_size(resultsOf(MI)) != Op.Results.size() ||
      range_size(inputsOf(MI)) != Op.Inputs.size())
    return "an immediate or a type has changed";
  auto Targets = make_filter_range(
      MI.operands(), [](const MachineOperand &O) { return O.isMBB(); });
  auto IsKept = [&](const MachineOperand &Target, Block Original) {
    return leadsTo(Target.getMBB(), Original);
  };
  return equal(Targets, Op.Targets, IsKept) ? nullptr
                                            : "a jump has another target";
}

Error ValueChecker::runBlock(const MachineBasicBlock &MBB) {
  unsigned Epoch = 0, NumEffects = 0;
  const MachineInstr *Unwinder = unwinderOf(MBB);
  bool IsLate = false;
  for (const MachineInstr &MI : MBB) {
    IsLate |= &MI == Unwinder;
    if (runBookkeeping(MI, IsLate))
      continue;
    auto Known = SSA.Operations.find(&MI);
    if (Known == SSA.Operations.end())
      return faultAt(MI, "an instruction is not from the SSA");
    const Operation &Op = Known->second;
    if (const char *Problem = compare(MI, Op))
      return faultAt(MI, Problem);
    if (Op.Order != Lexicon::Order::Free && Op.Epoch != Epoch)
      return faultAt(MI, "the order of effects has changed");
    NumEffects += Op.Order != Lexicon::Order::Free;
    Epoch += Op.Order == Lexicon::Order::WithAll;
    for (auto [Result, Name] : zip(resultsOf(MI), Op.Results))
      symbolOf(Result) = {Symbol::Named, Name};
    Ran.emplace_back(&MI, &Op);
  }
  SSASnapshot::BlockSummary Original = SSA.Blocks.lookup(&MBB);
  if (NumEffects != Original.NumEffects)
    return createStringError("an effect is missing from %%bb.%d",
                             MBB.getNumber());
  if (!std::ranges::is_permutation(to_vector_of<Block>(padsAfter(MBB)),
                                   Original.Pads))
    return createStringError("%%bb.%d unwinds to other pads", MBB.getNumber());
  return Error::success();
}

/// Whether \p Actual, in \p B, is the value \p Name if the pending claims hold.
bool ValueChecker::assume(Block B, Symbol Actual, unsigned Name) {
  const SSAValue &Wanted = SSA.Values[Name];
  if (Wanted.Kind == SSAValue::Undefined)
    return true;
  if (Actual.Kind != Symbol::HeldByLocal)
    return Actual.Kind == Symbol::Named && Actual.Index == Name;
  // At best the local holds what the block computed the time before.
  if (Wanted.Kind == SSAValue::Result && Wanted.Block == B)
    return false;
  if (Claim C{B, Actual.Index, Name}; Assumed.insert(C))
    Pending.push_back(C);
  return true;
}

/// Whether \p C holds if the claims that it leaves on its predecessors do. At
/// the function's start, a local holds its parameter, or else zero.
bool ValueChecker::passBack(Claim C) {
  const SSAValue &Wanted = SSA.Values[C.Name];
  if (C.Where == &MF.front() &&
      !(C.Local < NumParams
            ? Wanted.Kind == SSAValue::Parameter && Wanted.Position == C.Local
            : Wanted.Kind == SSAValue::Zero))
    return false;

  bool IsRenamed = Wanted.Kind == SSAValue::Phi && Wanted.Block == C.Where;
  return all_of(Predecessors[C.Where->getNumber()], [&](Block From) {
    Symbol Actual = C.Where->isEHPad() ? heldOnUnwinding(From, C.Local)
                                       : held(From, C.Local);
    if (!IsRenamed)
      return assume(From, Actual, C.Name);
    Block Origin = isOriginal(From) ? From : Predecessors[From->getNumber()][0];
    auto Input = SSA.PhiInputs.find({C.Name, Origin});
    return Input != SSA.PhiInputs.end() && assume(From, Actual, Input->second);
  });
}

bool ValueChecker::proves(Block B, Symbol Actual, unsigned Name) {
  Pending.clear();
  bool Holds = assume(B, Actual, Name);
  for (size_t I = 0; Holds && I != Pending.size(); ++I)
    Holds = passBack(Pending[I]);
  // The operands may yet prove to be swapped.
  if (!Holds)
    for (const Claim &C : Pending)
      Assumed.erase(C);
  return Holds;
}

Error ValueChecker::checkInputs(const MachineInstr &MI, const Operation &Op) {
  auto Receives = [&](auto &&Names) {
    return equal(inputsOf(MI), Names,
                 [&](const MachineOperand &Input, unsigned Name) {
                   return proves(Op.Block, symbolOf(Input), Name);
                 });
  };
  if ((MI.getOpcode() == Op.Opcode && Receives(Op.Inputs)) ||
      (MI.getOpcode() == Words.swapped(Op.Opcode) && Op.Inputs.size() == 2 &&
       Receives(reverse(Op.Inputs))))
    return Error::success();

  std::string Names;
  for (unsigned Name : Op.Inputs)
    Names += " %" + std::to_string(Name);
  return faultAt(MI,
                 "an instruction receives other values than the SSA's" + Names);
}

Error ValueChecker::run() {
  findEdges();
  for (Block B : Reached)
    if (Error Fault = runBlock(*B))
      return Fault;
  for (auto [MI, Op] : Ran)
    if (Error Fault = checkInputs(*MI, *Op))
      return Fault;
  return Error::success();
}

Error StackVM::checkValues(const SSASnapshot &SSA, const MachineFunction &MF,
                           Lexicon &Words) {
  return ValueChecker(SSA, MF, Words).run();
}
