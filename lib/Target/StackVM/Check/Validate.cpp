/// \file
/// The validation algorithm of the WebAssembly specification, with one rule
/// more: an instruction must pop the very registers that it names. Emit drops
/// the registers, so only that rule lets the other checks trust them.

#include "ABI/Signature.h"
#include "Check/Checker.h"
#include "Check/Lexicon.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class Validator {
public:
  Validator(const MachineFunction &MF, bool IsStructured);

  Error run();

private:
  struct Value {
    ValType Type;
    /// None for a value from several places, which any register may name.
    Register Reg;
  };
  struct Construct {
    unsigned Opener;
    SmallVector<ValType, 1> Results;
    size_t Height;
    /// Whether the code from here to its end cannot run.
    bool IsDead = false;
    /// Whether more than one way leads to its end.
    bool IsMerge = false;
  };

  bool require(bool Condition, const char *Otherwise) {
    if (!Condition && !Problem)
      Problem = Otherwise;
    return Condition;
  }
  void push(ArrayRef<ValType> Types);
  void pop(ValType Type, Register Reg = {});
  void pop(ArrayRef<ValType> Types);
  void open(const MachineInstr &MI);
  Construct close(std::initializer_list<unsigned> Openers);
  void end(std::initializer_list<unsigned> Openers);
  void openArm(unsigned Opcode, std::initializer_list<unsigned> After);
  Construct *constructAt(uint64_t Depth);
  ArrayRef<ValType> branchTo(uint64_t Depth);
  void branch(const MachineInstr &MI);
  void checkClauses(const MachineInstr &TryTable);
  void control(const MachineInstr &MI);
  void access(const MachineInstr &MI, unsigned Local);
  void step(const MachineInstr &MI);

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  bool IsStructured;
  SmallVector<Value, 16> Stack;
  /// The function is the first.
  SmallVector<Construct, 16> Open;
  DenseMap<unsigned, ValType> Locals;
  const char *Problem = nullptr;
};

} // namespace

Validator::Validator(const MachineFunction &MF, bool IsStructured)
    : MF(MF), MRI(MF.getRegInfo()), IsStructured(IsStructured) {
  Signature Own(MF.getFunction(), StackVMSubtarget::of(MF));
  Open.push_back({END_FUNCTION, to_vector<1>(Own.Results), 0});
  for (auto [Local, Type] : enumerate(Own.Params))
    Locals[Local] = Type;
}

void Validator::push(ArrayRef<ValType> Types) {
  for (ValType Type : Types)
    Stack.push_back({Type, Register()});
}

void Validator::pop(ValType Type, Register Reg) {
  if (Stack.size() == Open.back().Height) {
    require(Open.back().IsDead, "the stack is empty");
    return;
  }
  Value Top = Stack.pop_back_val();
  require(Top.Type == Type, "the stack holds another type");
  require(!Reg || !Top.Reg || Top.Reg == Reg,
          "an operand is not on top of the stack");
}

void Validator::pop(ArrayRef<ValType> Types) {
  for (ValType Type : reverse(Types))
    pop(Type);
}

void Validator::open(const MachineInstr &MI) {
  Open.push_back({MI.getOpcode(), {}, Stack.size()});
  int64_t Type = MI.getOperand(MI.getOpcode() == IF).getImm();
  if (Type != wasm::WASM_TYPE_NORESULT)
    Open.back().Results.push_back(static_cast<ValType>(Type));
}

Validator::Construct Validator::close(std::initializer_list<unsigned> Openers) {
  require(is_contained(Openers, Open.back().Opener),
          "another kind of construct is open");
  pop(Open.back().Results);
  require(Stack.size() == Open.back().Height, "a value is left on the stack");
  return Open.pop_back_val();
}

void Validator::end(std::initializer_list<unsigned> Openers) {
  SmallVector<Value, 1> Top(ArrayRef(Stack).drop_front(Open.back().Height));
  Construct Closed = close(Openers);
  if (Closed.IsMerge || Closed.IsDead)
    push(Closed.Results);
  else
    Stack.append(Top);
}

void Validator::openArm(unsigned Opcode,
                        std::initializer_list<unsigned> After) {
  Construct Last = close(After);
  Open.push_back(
      {Opcode, Last.Results, Last.Height, /*IsDead=*/false, /*IsMerge=*/true});
}

Validator::Construct *Validator::constructAt(uint64_t Depth) {
  return require(Depth < Open.size(), "a branch is too deep")
             ? &Open.rbegin()[Depth]
             : nullptr;
}

/// Returns the types that the branch carries.
ArrayRef<ValType> Validator::branchTo(uint64_t Depth) {
  Construct *Target = constructAt(Depth);
  if (!Target || Target->Opener == LOOP)
    return {};
  Target->IsMerge = true;
  return Target->Results;
}

void Validator::branch(const MachineInstr &MI) {
  ArrayRef<ValType> Carried = branchTo(MI.operands_end()[-1].getImm());
  for (const MachineOperand &Depth : MI.operands())
    if (Depth.isImm())
      require(branchTo(Depth.getImm()) == Carried,
              "the targets differ in type");
  pop(Carried);
  push(Carried);
}

void Validator::checkClauses(const MachineInstr &TryTable) {
  for (const Clause &C : clausesOf(TryTable)) {
    SmallVector<ValType, 2> Caught;
    if (!C.Tag.empty())
      Caught.push_back(addressValType(StackVMSubtarget::of(MF)));
    if (C.GivesReference)
      Caught.push_back(ValType::EXNREF);
    require(equal(branchTo(C.Depth), Caught),
            "a clause's target takes other types");
  }
}

void Validator::control(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case BLOCK:
  case LOOP:
  case IF:
  case TRY:
    return open(MI);
  case TRY_TABLE:
    checkClauses(MI);
    return open(MI);
  case ELSE:
    return openArm(ELSE, {IF});
  case CATCH:
  case CATCH_ALL:
    return openArm(MI.getOpcode(), {TRY, CATCH});
  case END_BLOCK:
    return end({BLOCK});
  case END_LOOP:
    return end({LOOP});
  case END_IF:
    require(Open.back().Opener != IF || Open.back().Results.empty(),
            "an `if` with results has no `else`");
    return end({IF, ELSE});
  case END_TRY:
    return end({TRY, CATCH, CATCH_ALL});
  case END_TRY_TABLE:
    return end({TRY_TABLE});
  case DELEGATE:
    end({TRY});
    constructAt(MI.getOperand(0).getImm());
    return;
  case END_FUNCTION:
    close({END_FUNCTION});
    return;
  case BR:
  case BR_IF:
  case BR_TABLE:
    return branch(MI);
  case RETHROW:
    if (Construct *Source = constructAt(MI.getOperand(0).getImm()))
      require(Source->Opener == CATCH || Source->Opener == CATCH_ALL,
              "a `rethrow` does not name a catch");
    return;
  // These stand for no instruction: their results are already on the stack.
  case CAUGHT:
  case CAUGHT_ALL_REF:
    return pop(typeOf(MI.getOperand(0).getReg(), MRI));
  case CAUGHT_ALL:
    return;
  default:
    require(!MI.isPseudo(), "a pseudo instruction is left");
  }
}

void Validator::access(const MachineInstr &MI, unsigned Local) {
  ValType Type =
      typeOf(MI.getOperand(MI.getOpcode() == LOCAL_SET).getReg(), MRI);
  require(Locals.try_emplace(Local, Type).first->second == Type,
          "a local has two types");
}

void Validator::step(const MachineInstr &MI) {
  if (!require(!Open.empty(), "code follows the function's end"))
    return;
  for (const MachineOperand &Input : reverse(inputsOf(MI)))
    pop(typeOf(Input.getReg(), MRI), Input.getReg());
  if (std::optional<unsigned> Local = localOf(MI))
    access(MI, *Local);

  // This one stands for no instruction: its operands stay where they are.
  if (MI.getOpcode() == RETURN_AT_END)
    return push(Open.front().Results);
  if (IsStructured)
    control(MI);
  else if (MI.isBranch())
    require(Stack.empty(), "a value is left on the stack");
  if (Problem)
    return;

  for (const MachineOperand &Result : resultsOf(MI))
    Stack.push_back({typeOf(Result.getReg(), MRI), Result.getReg()});
  if (MI.isBarrier() || MI.getOpcode() == UNREACHABLE) {
    Stack.truncate(Open.back().Height);
    Open.back().IsDead = true;
  }
}

Error Validator::run() {
  for (const MachineBasicBlock &MBB : MF) {
    if (!IsStructured) {
      Stack.clear();
      Open.back().IsDead = false;
    }
    for (const MachineInstr &MI : MBB) {
      if (!MI.isMetaInstruction())
        step(MI);
      if (Problem)
        return faultAt(MI, Problem);
    }
  }
  return IsStructured && !Open.empty()
             ? createStringError("the function has no end")
             : Error::success();
}

Error StackVM::validate(const MachineFunction &MF, bool IsStructured) {
  return Validator(MF, IsStructured).run();
}
