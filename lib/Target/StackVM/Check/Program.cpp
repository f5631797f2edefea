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
#include "Machine/Unwinding.h"
#include <map>

using namespace llvm;
using namespace llvm::StackVM;

using Step = Program::Step;

/// There is a kind of exception for each tag, and a last for all other tags.
constexpr unsigned NumKinds = std::size(TagNames) + 1;

/// The tag that \p MI throws or catches, or nothing if it may be any.
static StringRef tagOf(const MachineInstr &MI) {
  if (!is_contained({THROW, CATCH, CAUGHT}, MI.getOpcode()))
    return "";
  return MI.getOperand(MI.getNumDefs()).getSymbolName();
}

static unsigned kindOf(StringRef Tag) { return find(TagNames, Tag) - TagNames; }

namespace {

/// Until all code is read, a target is a label. The first labels are the
/// numbers of the blocks.
using Label = unsigned;
using Labels = SmallVector<Label, 3>;

/// Where each kind of exception goes.
struct Handlers {
  Labels ByKind;

  /// Puts a handler in front of the others.
  void add(StringRef Tag, Label Handler) {
    if (Tag.empty())
      ByKind.assign(NumKinds, Handler);
    else
      ByKind[kindOf(Tag)] = Handler;
  }
};

class ProgramReader {
public:
  ProgramReader(const MachineFunction &MF, bool IsStructured, Lexicon &Words)
      : MF(MF), IsStructured(IsStructured), Words(Words),
        Places(MF.getNumBlockIDs()) {}

  Program run();

private:
  struct Construct {
    /// Where a branch to it goes.
    Label Target;
    /// For the code in its current arm.
    Handlers Inside;
    /// Where the `else` or the last catch begins.
    Label Arm = 0;
    /// For a `try`, where exceptions go from its body.
    Labels FromBody = {};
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
  Construct &constructAt(uint64_t Depth) { return Open.rbegin()[Depth]; }
  Construct &open(Label Target) {
    Open.push_back({Target, Open.back().Inside});
    return Open.back();
  }
  void close() { place(Open.pop_back_val().Target); }
  Labels targets();

  void choose(Labels Targets);
  void access(unsigned Local);
  Labels handlers();
  void operate();
  void openTry();
  void openTryTable();
  void openCatch();
  void closeTry(uint64_t Depth);
  void read();

  const MachineFunction &MF;
  bool IsStructured;
  Lexicon &Words;
  Program Code;
  const MachineInstr *Current = nullptr, *Unwinder = nullptr;
  /// By label, the index of its step, or zero until that is known.
  SmallVector<unsigned, 64> Places;
  /// The labels that stand for older ones.
  std::map<Label, Label> Aliases;
  /// The function is the first.
  SmallVector<Construct, 8> Open;
  /// The steps of the tests and comparisons, by their results.
  DenseMap<Register, unsigned> Conditions;
};

} // namespace

Labels ProgramReader::targets() {
  Labels Targets;
  for (const MachineOperand &Operand : Current->operands())
    if (Operand.isMBB())
      Targets.push_back(Operand.getMBB()->getNumber());
    else if (Operand.isImm())
      Targets.push_back(constructAt(Operand.getImm()).Target);
  return Targets;
}

/// Takes the negations out of the condition, and swaps the targets for each.
void ProgramReader::choose(Labels Targets) {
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

/// Where exceptions go from the current instruction, or nothing if none come.
Labels ProgramReader::handlers() {
  if (!mayUnwind(*Current) || (Unwinder && Unwinder != Current))
    return {};
  Handlers Found = Open.back().Inside;
  if (Unwinder)
    for (bool TakesAll : {true, false})
      for (const MachineBasicBlock *Pad : padsAfter(*Current->getParent()))
        if (StringRef Tag = tagOf(*Pad->getFirstNonDebugInstr());
            Tag.empty() == TakesAll)
          Found.add(Tag, Pad->getNumber());
  StringRef Thrown = tagOf(*Current);
  return Thrown.empty() ? Found.ByKind : Labels{Found.ByKind[kindOf(Thrown)]};
}

void ProgramReader::operate() {
  unsigned Opcode = Current->getOpcode();
  if (Opcode == I32_EQZ || Words.negated(Opcode))
    Conditions[Current->getOperand(0).getReg()] = Code.Steps.size();
  bool IsLast = Current->isBarrier() || Opcode == UNREACHABLE;
  Step &S = add(IsLast ? Step::Leave : Step::Operate);
  S.Targets = handlers();
  if (Opcode == RETHROW_FROM) {
    S.Catch = Current->getOperand(0).getMBB()->getNumber();
  } else if (Opcode == RETHROW) {
    S.Catch = constructAt(Current->getOperand(0).getImm()).Arm;
  } else {
    S.Opcode = Opcode;
    S.Operand = Words.immediatesOf(*Current);
  }
}

void ProgramReader::openTry() {
  Construct &Try = open(createLabel());
  for (Label &Handler : Try.Inside.ByKind)
    Handler = createLabel();
  Try.FromBody = Try.Inside.ByKind;
}

void ProgramReader::openTryTable() {
  Handlers Inside = Open.back().Inside;
  SmallVector<Clause, 3> Clauses = clausesOf(*Current);
  for (const Clause &C : reverse(Clauses))
    Inside.add(C.Tag, constructAt(C.Depth).Target);
  open(createLabel()).Inside = Inside;
}

void ProgramReader::openCatch() {
  Construct &Try = Open.back();
  add(Step::Goto).Targets = {Try.Target};
  Try.Arm = place(createLabel());
  Try.Inside = constructAt(1).Inside;
  StringRef Tag = tagOf(*Current);
  for (auto [Kind, Handler] : enumerate(Try.FromBody))
    if (!Places[Handler] && (Tag.empty() || kindOf(Tag) == Kind))
      place(Handler);
}

/// What the `try` has not caught goes on from the construct at \p Depth.
void ProgramReader::closeTry(uint64_t Depth) {
  Labels Own = Open.back().FromBody;
  close();
  for (auto [Handler, Outer] : zip(Own, constructAt(Depth).Inside.ByKind))
    if (!Places[Handler])
      Aliases[Handler] = Outer;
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
    open(createLabel());
    return;
  case LOOP:
    open(place(createLabel()));
    return;
  case IF:
    open(createLabel()).Arm = createLabel();
    return choose({Open.back().Arm, following()});
  case ELSE:
    add(Step::Goto).Targets = {Open.back().Target};
    place(Open.back().Arm);
    return;
  case END_IF:
    if (!Places[Open.back().Arm])
      place(Open.back().Arm);
    return close();
  case END_BLOCK:
  case END_TRY_TABLE:
    return close();
  case END_LOOP:
    return Open.pop_back();

  case TRY:
    return openTry();
  case TRY_TABLE:
    return openTryTable();
  case CATCH:
  case CATCH_ALL:
    if (IsStructured)
      openCatch();
    return operate();
  case END_TRY:
    return closeTry(0);
  case DELEGATE:
    return closeTry(Current->getOperand(0).getImm());

  case END_FUNCTION:
    close();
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

Program ProgramReader::run() {
  Code.NumLocals = Code.NumParams =
      Signature(MF.getFunction(), StackVMSubtarget::of(MF)).Params.size();
  add(Step::Spin);
  Label Caller = place(createLabel());
  add(Step::Unwind);
  Open.push_back({createLabel(), {Labels(NumKinds, Caller)}});

  for (const MachineBasicBlock &MBB : MF) {
    place(MBB.getNumber());
    Unwinder = IsStructured ? nullptr : unwinderOf(MBB);
    for (const MachineInstr &MI : MBB) {
      Current = &MI;
      if (!MI.isMetaInstruction())
        read();
    }
    if (!IsStructured)
      add(Step::Undefined);
  }

  for (auto [Newer, Older] : Aliases)
    Places[Newer] = Places[Older];
  for (Step &S : Code.Steps) {
    for (unsigned &Target : S.Targets)
      Target = Places[Target];
    if (S.Catch)
      S.Catch = Places[*S.Catch];
  }
  return std::move(Code);
}

Program StackVM::readProgram(const MachineFunction &MF, bool IsStructured,
                             Lexicon &Words) {
  return ProgramReader(MF, IsStructured, Words).run();
}
