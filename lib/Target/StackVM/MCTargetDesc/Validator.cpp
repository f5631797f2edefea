#include "MCTargetDesc/Validator.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/TypeNames.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::StackVM;
using wasm::ValType;

/// Matches every type.
constexpr ValType Any = ValType::OTHERREF;

constexpr std::pair<int, ValType> TypesOfClasses[] = {
    {I32RegClassID, ValType::I32},
    {I64RegClassID, ValType::I64},
    {F32RegClassID, ValType::F32},
    {F64RegClassID, ValType::F64},
    {V128RegClassID, ValType::V128},
    {FUNCREFRegClassID, ValType::FUNCREF},
    {EXTERNREFRegClassID, ValType::EXTERNREF},
    {EXNREFRegClassID, ValType::EXNREF},
};

constexpr std::pair<unsigned, StringLiteral> ConstructNames[] = {
    {NOP, "the function"},        {BLOCK, "a 'block'"},
    {LOOP, "a 'loop'"},           {IF, "an 'if'"},
    {ELSE, "an 'else'"},          {TRY, "a 'try'"},
    {CATCH, "a 'catch'"},         {CATCH_ALL, "a 'catch_all'"},
    {TRY_TABLE, "a 'try_table'"},
};

static StringRef nameOf(const Validator::Construct &Open) {
  return find_if(ConstructNames,
                 [&](const auto &Entry) { return Entry.first == Open.Opcode; })
      ->second;
}

static std::string bracket(Validator::Types Values) {
  std::string Text;
  raw_string_ostream OS(Text);
  printTypes(OS, Values);
  return "[" + Text + "]";
}

const MCSymbolWasm *StackVM::symbolIn(const MCOperand &Operand) {
  const auto *Reference =
      Operand.isExpr() ? dyn_cast<MCSymbolRefExpr>(Operand.getExpr()) : nullptr;
  return Reference ? static_cast<const MCSymbolWasm *>(&Reference->getSymbol())
                   : nullptr;
}

bool StackVM::isImmediate(const MCInstrDesc &Desc, unsigned Index) {
  return Desc.operands()[Index].OperandType == MCOI::OPERAND_IMMEDIATE ||
         (Encoding(Desc).format() == Format::MemoryAccess &&
          Index == Desc.getNumDefs() + AccessOffset);
}

Validator::Validator(const MCInstrInfo &MII, const MCSubtargetInfo &STI,
                     const wasm::WasmSignature &Function, Types Locals,
                     Extent Kind)
    : MII(MII), Address(STI.getTargetTriple().isArch64Bit() ? ValType::I64
                                                            : ValType::I32),
      Locals(Locals), Kind(Kind) {
  Constructs.push_back({NOP, Function, 0, 0});
}

void Validator::fail(const Twine &Cause) {
  if (Problem.empty())
    Problem = Cause.str();
}

void Validator::pop(Types Expected) {
  const Construct &Inner = Constructs.back();
  Types Found = stack().drop_front(Inner.Floor).take_back(Expected.size());
  auto Match = [](ValType A, ValType B) {
    return A == B || A == Any || B == Any;
  };
  // Code that cannot be reached finds below its values whatever it needs.
  if ((Found.size() < Expected.size() && !Inner.IsUnreachable) ||
      !std::equal(Found.begin(), Found.end(), Expected.end() - Found.size(),
                  Match))
    fail("expected " + bracket(Expected) + " on the stack, but found " +
         bracket(Found));
  Stack.pop_back_n(Found.size());
}

/// Control does not go on to the next instruction.
void Validator::leave() {
  Stack.truncate(Constructs.back().Floor);
  Constructs.back().IsUnreachable = true;
}

const Validator::Construct *Validator::target(int64_t Depth) {
  size_t Reach = Constructs.size() - (Kind == InlineStatement);
  if (static_cast<uint64_t>(Depth) < Reach)
    return &Constructs[Constructs.size() - 1 - Depth];
  fail("no enclosing construct has depth " + Twine(Depth));
  return nullptr;
}

Validator::Types Validator::carriedTo(const Construct *Target) {
  if (!Target)
    return {};
  return Target->Opcode == LOOP ? Types(Target->Type.Params)
                                : Types(Target->Type.Returns);
}

const MCSymbolWasm *Validator::symbol(const MCOperand &Operand,
                                      wasm::WasmSymbolType Wanted,
                                      StringRef Directive) {
  const MCSymbolWasm *Symbol = symbolIn(Operand);
  // `.type` makes a symbol a function without saying of what type.
  if (Symbol && Symbol->getType() == Wanted &&
      (!Symbol->isFunction() || Symbol->getSignature()))
    return Symbol;
  if (Symbol)
    fail("'" + Symbol->getName() + "' needs a " + Directive +
         " before its use");
  else
    fail("expected a symbol that has a " + Directive);
  return nullptr;
}

Validator::Types Validator::tagType(const MCOperand &Tag) {
  const MCSymbolWasm *Symbol =
      symbol(Tag, wasm::WASM_SYMBOL_TYPE_TAG, ".tagtype");
  return Symbol ? Types(Symbol->getSignature()->Params) : Types();
}

ValType Validator::localType(const MCOperand &Local) {
  if (static_cast<uint64_t>(Local.getImm()) < Locals.size())
    return Locals[Local.getImm()];
  fail("the function has no local " + Twine(Local.getImm()));
  return Any;
}

ValType Validator::globalType(const MCOperand &Global, bool IsWritten) {
  if (symbolIn(Global) &&
      is_contained({SpecGOT, SpecGOTTLS},
                   cast<MCSymbolRefExpr>(Global.getExpr())->getSpecifier()))
    return Address;
  const MCSymbolWasm *Symbol =
      symbol(Global, wasm::WASM_SYMBOL_TYPE_GLOBAL, ".globaltype");
  if (!Symbol)
    return Any;
  if (IsWritten && !Symbol->getGlobalType().Mutable)
    fail("'" + Symbol->getName() + "' is immutable");
  return static_cast<ValType>(Symbol->getGlobalType().Type);
}

void Validator::open(const MCInst &MI) {
  wasm::WasmSignature Type;
  if (const MCSymbolWasm *Symbol = symbolIn(MI.getOperand(0)))
    Type = *Symbol->getSignature();
  else if (int64_t Result = MI.getOperand(0).getImm();
           Result != wasm::WASM_TYPE_NORESULT)
    Type.Returns.push_back(static_cast<ValType>(Result));
  if (MI.getOpcode() == IF)
    pop(ValType::I32);
  pop(Type.Params);
  Constructs.push_back({MI.getOpcode(), Type, NumOpened++, Stack.size()});
  push(Type.Params);
}

/// Checks that the innermost construct is one of \p Openers, and that its arm
/// leaves just its results.
void Validator::endArm(ArrayRef<unsigned> Openers) {
  const Construct &Inner = Constructs.back();
  if (!is_contained(Openers, Inner.Opcode))
    fail("the innermost open construct is " + nameOf(Inner));
  pop(Inner.Type.Returns);
  if (Stack.size() != Inner.Floor)
    fail(bracket(stack().drop_front(Inner.Floor)) + " is left on the stack");
  Stack.truncate(Inner.Floor);
}

void Validator::nextArm(const MCInst &MI, ArrayRef<unsigned> Openers) {
  endArm(Openers);
  Construct &Inner = Constructs.back();
  if (Inner.Opcode != NOP)
    Inner.Opcode = MI.getOpcode();
  Inner.IsUnreachable = false;
}

void Validator::close(ArrayRef<unsigned> Openers) {
  endArm(Openers);
  const Construct &Inner = Constructs.back();
  if (Inner.Opcode == IF &&
      Types(Inner.Type.Params) != Types(Inner.Type.Returns))
    fail("an 'if' with results needs an 'else'");
  if (Inner.Opcode != NOP)
    push(Constructs.pop_back_val().Type.Returns);
}

void Validator::branchTable(const MCInst &MI) {
  pop(ValType::I32);
  Types Carried = carriedTo(target(MI.getOperand(0).getImm()));
  for (const MCOperand &Depth : MI)
    if (carriedTo(target(Depth.getImm())) != Carried)
      fail("the targets take different types");
  pop(Carried);
  leave();
}

void Validator::checkCatches(const MCInst &MI) {
  for (const CatchClause &Clause : catchClauses(MI)) {
    SmallVector<ValType, 4> Given(Clause.Tag ? tagType(*Clause.Tag) : Types());
    if (Clause.Kind == wasm::WASM_OPCODE_CATCH_REF ||
        Clause.Kind == wasm::WASM_OPCODE_CATCH_ALL_REF)
      Given.push_back(ValType::EXNREF);
    if (Types Taken = carriedTo(target(Clause.Depth)); Taken != Types(Given))
      fail("a clause gives " + bracket(Given) + " to a target that takes " +
           bracket(Taken));
  }
}

void Validator::call(const MCInst &MI) {
  const MCInstrDesc &Desc = MII.get(MI.getOpcode());
  if (Encoding(Desc).format() == Format::IndirectCall) {
    const MCOperand &Operand = MI.getOperand(1);
    const MCSymbolWasm *Table =
        Operand.isImm()
            ? nullptr
            : symbol(Operand, wasm::WASM_SYMBOL_TYPE_TABLE, ".tabletype");
    if (Table && !Table->isFunctionTable())
      fail("'" + Table->getName() + "' is not a table of funcref");
    pop(Table && Table->getName() != FunctionTableName ? Any : Address);
  }
  const MCSymbolWasm *Callee =
      symbol(MI.getOperand(0), wasm::WASM_SYMBOL_TYPE_FUNCTION, ".functype");
  if (!Callee)
    return leave();
  const wasm::WasmSignature &Type = *Callee->getSignature();
  pop(Type.Params);
  if (!Desc.isReturn())
    return push(Type.Returns);
  if (Type.Returns != Constructs.front().Type.Returns)
    fail("a tail call must return " + bracket(Constructs.front().Type.Returns));
  leave();
}

/// Any instruction whose description gives its types.
void Validator::operate(const MCInst &MI) {
  const MCInstrDesc &Desc = MII.get(MI.getOpcode());
  SmallVector<ValType, 4> Results, Operands;
  for (auto [I, Info] : enumerate(Desc.operands())) {
    if (isImmediate(Desc, I))
      continue;
    ValType Type =
        Info.OperandType == MCOI::OPERAND_FIRST_TARGET ? Address : Any;
    for (auto [Class, OfClass] : TypesOfClasses)
      if (Class == Info.RegClass)
        Type = OfClass;
    (I < Desc.getNumDefs() ? Results : Operands).push_back(Type);
  }
  // Of the others that come here, only those on tables name a symbol so.
  if (MI.getOpcode() == REF_FUNC)
    symbol(MI.getOperand(0), wasm::WASM_SYMBOL_TYPE_FUNCTION, ".functype");
  else if (Encoding(Desc).format() == Format::Indices)
    for (const MCOperand &Operand : MI)
      if (Operand.isExpr())
        symbol(Operand, wasm::WASM_SYMBOL_TYPE_TABLE, ".tabletype");
  pop(Operands);
  push(Results);
}

void Validator::execute(const MCInst &MI) {
  auto First = [&] { return MI.getOperand(0); };
  switch (MI.getOpcode()) {
  case TRY_TABLE:
    checkCatches(MI);
    [[fallthrough]];
  case BLOCK:
  case LOOP:
  case IF:
  case TRY:
    return open(MI);
  case ELSE:
    nextArm(MI, {IF});
    return push(Constructs.back().Type.Params);
  case CATCH:
    nextArm(MI, {TRY, CATCH});
    return push(tagType(First()));
  case CATCH_ALL:
    return nextArm(MI, {TRY, CATCH});
  case END_BLOCK:
    return close({BLOCK});
  case END_LOOP:
    return close({LOOP});
  case END_IF:
    return close({IF, ELSE});
  case END_TRY:
    return close({TRY, CATCH, CATCH_ALL});
  case END_TRY_TABLE:
    return close({TRY_TABLE});
  case DELEGATE:
    close({TRY});
    target(First().getImm());
    return;
  case END_FUNCTION:
    if (Kind == InlineStatement)
      return fail("inline assembly cannot end its function");
    endArm({NOP});
    return Constructs.clear();

  case BR_IF: {
    pop(ValType::I32);
    Types Carried = carriedTo(target(First().getImm()));
    pop(Carried);
    return push(Carried);
  }
  case BR_TABLE:
    return branchTable(MI);
  case BR:
    pop(carriedTo(target(First().getImm())));
    return leave();
  case RETURN:
    pop(Constructs.front().Type.Returns);
    return leave();
  case THROW:
    pop(tagType(First()));
    return leave();
  case THROW_REF:
    pop(ValType::EXNREF);
    return leave();
  case RETHROW:
    if (const Construct *Catch = target(First().getImm());
        Catch && Catch->Opcode != CATCH && Catch->Opcode != CATCH_ALL)
      fail("the depth names " + nameOf(*Catch) + ", which has caught nothing");
    return leave();
  case UNREACHABLE:
    return leave();

  case LOCAL_GET:
    return push(localType(First()));
  case LOCAL_SET:
    return pop(localType(First()));
  case LOCAL_TEE:
    pop(localType(First()));
    return push(localType(First()));
  case GLOBAL_GET:
  case GLOBAL_CONSTANT:
    return push(globalType(First(), /*IsWritten=*/false));
  case GLOBAL_SET:
    return pop(globalType(First(), /*IsWritten=*/true));
  default:
    return MII.get(MI.getOpcode()).isCall() ? call(MI) : operate(MI);
  }
}

std::string Validator::step(const MCInst &MI) {
  if (!Constructs.empty())
    execute(MI);
  return std::exchange(Problem, {});
}

std::string Validator::finish() {
  if (Constructs.size() > (Kind == InlineStatement))
    return (nameOf(Constructs.back()) + " has no end").str();
  if (Kind == InlineStatement && !Stack.empty())
    return bracket(Stack) + " is left on the stack";
  return {};
}
