/// \file
/// Reads stack code into steps. Code that differs only in these ways gives the
/// same steps:
///
///   local.tee 0                   local.set 0; local.get 0
///   i32.eqz; br_if A; br B        br_if B; br A
///   i32.ge_s; br_if A; br B       i32.lt_s; br_if B; br A
///   br_if A; br A                 drop; br A

#include "ABI/Signature.h"
#include "Check/Paths.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = Program::Step;

namespace {

class ProgramReader {
public:
  ProgramReader(const MachineFunction &MF, Lexicon &Words)
      : MF(MF), Words(Words), Places(MF.getNumBlockIDs()) {}

  Program run(bool IsStructured);

private:
  /// Until the end, targets are labels. The first are the blocks' numbers.
  using Label = unsigned;
  struct Construct {
    /// Where a branch to it goes.
    Label Target;
    /// Where an `if` goes on zero, until that is known.
    std::optional<Label> Otherwise = std::nullopt;
  };

  Label createLabel() {
    Places.push_back(0);
    return Places.size() - 1;
  }
  Label place(Label L, unsigned Ahead = 0) {
    Places[L] = Code.Steps.size() + Ahead;
    return L;
  }
  /// The step after the one that is added next.
  Label following() { return place(createLabel(), 1); }
  Step &add(Step::Action Kind) {
    return Code.Steps.emplace_back(Step{Kind, Current});
  }
  SmallVector<Label, 2> targets() const;

  void choose(SmallVector<Label, 2> Targets);
  void access(unsigned Local);
  void operate();
  void read();

  const MachineFunction &MF;
  Lexicon &Words;
  Program Code;
  const MachineInstr *Current = nullptr;
  /// By label, the index of its step.
  SmallVector<unsigned, 64> Places;
  SmallVector<Construct, 16> Open;
  /// The steps of the tests and comparisons, by their results.
  DenseMap<Register, unsigned> Conditions;
};

} // namespace

SmallVector<ProgramReader::Label, 2> ProgramReader::targets() const {
  SmallVector<Label, 2> Targets;
  for (const MachineOperand &Operand : Current->operands())
    if (Operand.isMBB())
      Targets.push_back(Operand.getMBB()->getNumber());
    else if (Operand.isImm())
      Targets.push_back(Open.rbegin()[Operand.getImm()].Target);
  return Targets;
}

/// Takes the negations out of the condition, and swaps the targets for each.
void ProgramReader::choose(SmallVector<Label, 2> Targets) {
  auto Negate = [&] { Targets = {Targets[Targets.size() > 1], Targets[0]}; };
  auto Found = Conditions.find(Current->getOperand(0).getReg());
  while (Found != Conditions.end()) {
    Step &Test = Code.Steps[Found->second];
    if (Test.Opcode != I32_EQZ) {
      if (Words.negated(Test.Opcode) < Test.Opcode) {
        Test.Opcode = Words.negated(Test.Opcode);
        Negate();
      }
      break;
    }
    Test.Kind = Step::Nothing;
    Negate();
    Found = Conditions.find(Test.Source->getOperand(1).getReg());
  }
  add(Step::Choose).Targets = std::move(Targets);
}

void ProgramReader::access(unsigned Local) {
  Code.NumLocals = std::max(Code.NumLocals, Local + 1);
  if (Current->getOpcode() != LOCAL_GET)
    add(Step::Set).Operand = Local;
  if (Current->getOpcode() != LOCAL_SET)
    add(Step::Get).Operand = Local;
}

void ProgramReader::operate() {
  unsigned Opcode = Current->getOpcode();
  if (Opcode == I32_EQZ || Words.negated(Opcode))
    Conditions[Current->getOperand(0).getReg()] = Code.Steps.size();
  bool IsLast = Current->isBarrier() || Opcode == UNREACHABLE;
  Step &S = add(IsLast ? Step::Leave : Step::Operate);
  S.Opcode = Opcode;
  S.Operand = Words.immediatesOf(*Current);
}

void ProgramReader::read() {
  if (std::optional<unsigned> Local = localOf(*Current))
    return access(*Local);
  switch (Current->getOpcode()) {
  case JUMP:
  case BR:
    add(Step::Goto).Targets = targets();
    return;
  case JUMP_IF:
  case BR_IF:
    return choose({following(), targets()[0]});
  case JUMP_TABLE:
  case BR_TABLE:
    return choose(targets());
  case DROP:
    return choose({following()});

  case BLOCK:
    return Open.push_back({createLabel()});
  case LOOP:
    return Open.push_back({place(createLabel())});
  case IF:
    Open.push_back({createLabel(), createLabel()});
    return choose({*Open.back().Otherwise, following()});
  case ELSE:
    add(Step::Goto).Targets = {Open.back().Target};
    place(*std::exchange(Open.back().Otherwise, std::nullopt));
    return;
  case END_IF:
    if (Open.back().Otherwise)
      place(*Open.back().Otherwise);
    [[fallthrough]];
  case END_BLOCK:
    place(Open.back().Target);
    [[fallthrough]];
  case END_LOOP:
    return Open.pop_back();

  case END_FUNCTION:
    place(Open.back().Target);
    [[fallthrough]];
  case RETURN:
    add(Step::Return);
    return;
  case RETURN_AT_END:
    return;
  default:
    return operate();
  }
}

Program ProgramReader::run(bool IsStructured) {
  Code.NumLocals = Code.NumParams =
      Signature(MF.getFunction(), StackVMSubtarget::of(MF)).Params.size();
  add(Step::Spin);
  Open.push_back({createLabel()});
  for (const MachineBasicBlock &MBB : MF) {
    place(MBB.getNumber());
    for (const MachineInstr &MI : MBB) {
      Current = &MI;
      if (!MI.isMetaInstruction())
        read();
    }
    if (!IsStructured)
      add(Step::Undefined);
  }
  for (Step &S : Code.Steps)
    for (unsigned &Target : S.Targets)
      Target = Places[Target];
  return std::move(Code);
}

Program StackVM::readProgram(const MachineFunction &MF, bool IsStructured,
                             Lexicon &Words) {
  return ProgramReader(MF, Words).run(IsStructured);
}
