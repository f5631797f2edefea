#include "Check/Lexicon.h"
#include "MCTargetDesc/Encoding.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

using Order = Lexicon::Order;

namespace {

/// A name such as I32_LT_S.
struct Name {
  StringRef Type, Operation, Rest;

  explicit Name(StringRef Whole) {
    std::tie(Type, Rest) = Whole.split('_');
    Operation = Rest.split('_').first;
    Rest = Rest.drop_front(Operation.size());
  }
  bool isScalarInteger() const { return Type == "I32" || Type == "I64"; }
  bool isScalarFloat() const { return Type == "F32" || Type == "F64"; }
};

struct Relation {
  StringLiteral Operation, Swapped, Negated;
};

} // namespace

constexpr Relation Relations[] = {
    {"EQ", "EQ", "NE"}, {"NE", "NE", "EQ"}, {"LT", "GT", "GE"},
    {"GT", "LT", "LE"}, {"LE", "GE", "GT"}, {"GE", "LE", "LT"},
};

constexpr StringLiteral Commutative[] = {"ADD",    "MUL", "AND",    "OR",
                                         "XOR",    "MIN", "MAX",    "AVGR",
                                         "EXTMUL", "DOT", "Q15MULR"};

static Order leastOrder(StringRef Whole, const MCInstrDesc &Desc) {
  if (Desc.isCall() || Desc.isTerminator() || Desc.mayStore() ||
      Desc.hasUnmodeledSideEffects() || Whole.contains("STORE") ||
      Whole.contains("ATOMIC") || Whole.ends_with("_SET"))
    return Order::WithAll;
  Name N(Whole);
  bool MayTrap = N.isScalarInteger() &&
                 (N.Operation == "DIV" || N.Operation == "REM" ||
                  (N.Operation == "TRUNC" && !N.Rest.starts_with("_SAT")));
  return MayTrap || Encoding(Desc).mayTrap() || Desc.mayLoad() ||
                 Whole.contains("LOAD") || Whole.ends_with("_GET")
             ? Order::WithWrites
             : Order::Free;
}

Lexicon::Lexicon(const TargetInstrInfo &TII) : Entries(TII.getNumOpcodes()) {
  StringMap<unsigned> Opcodes;
  for (unsigned Opcode : seq(TII.getNumOpcodes()))
    Opcodes[TII.getName(Opcode)] = Opcode;

  for (auto [Opcode, Facts] : enumerate(Entries)) {
    Facts.Least = leastOrder(TII.getName(Opcode), TII.get(Opcode));
    Name N(TII.getName(Opcode));
    if (is_contained(Commutative, N.Operation))
      Facts.Swapped = Opcode;
    auto Sibling = [&](StringRef Operation) {
      return Opcodes.lookup((N.Type + "_" + Operation + N.Rest).str());
    };
    for (const Relation &R : Relations) {
      if (N.Operation != R.Operation)
        continue;
      Facts.Swapped = Sibling(R.Swapped);
      // A NaN is neither less than a number, nor greater or equal.
      if (N.isScalarInteger() ||
          (N.isScalarFloat() && R.Operation == R.Swapped))
        Facts.Negated = Sibling(R.Negated);
    }
  }
}

Order Lexicon::orderOf(const MachineInstr &MI) const {
  for (const MachineMemOperand *Access : MI.memoperands())
    if (!Access->isUnordered())
      return Order::WithAll;
  return Entries[MI.getOpcode()].Least;
}

unsigned Lexicon::immediatesOf(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  unsigned List = 0;
  auto Append = [&](const MachineOperand &Item) {
    List = Lists.try_emplace({List, Item}, Lists.size() + 1).first->second;
  };
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isReg() && Operand.isDef())
      Append(MachineOperand::CreateImm(
          MRI.getRegClass(Operand.getReg())->getID()));
    else if (!Operand.isReg() && !Operand.isMBB())
      Append(Operand);
  return List;
}

std::optional<unsigned> StackVM::localOf(const MachineInstr &MI) {
  if (!is_contained({LOCAL_GET, LOCAL_SET, LOCAL_TEE}, MI.getOpcode()))
    return std::nullopt;
  return MI.getOperand(MI.getNumDefs()).getImm();
}

const MachineInstr *StackVM::unwinderOf(const MachineBasicBlock &MBB) {
  if (MBB.hasEHPadSuccessor())
    for (const MachineInstr &MI : reverse(MBB))
      if (MI.isCall() ||
          is_contained({THROW, THROW_REF, RETHROW_FROM}, MI.getOpcode()))
        return &MI;
  return nullptr;
}

SmallVector<Clause, 3> StackVM::clausesOf(const MachineInstr &TryTable) {
  SmallVector<Clause, 3> Clauses;
  for (unsigned I = 1; I != TryTable.getNumOperands();) {
    int64_t Kind = TryTable.getOperand(I++).getImm();
    Clause &C = Clauses.emplace_back();
    if (Kind == wasm::WASM_OPCODE_CATCH || Kind == wasm::WASM_OPCODE_CATCH_REF)
      C.Tag = TryTable.getOperand(I++).getSymbolName();
    C.GivesReference = Kind == wasm::WASM_OPCODE_CATCH_REF ||
                       Kind == wasm::WASM_OPCODE_CATCH_ALL_REF;
    C.Depth = TryTable.getOperand(I++).getImm();
  }
  return Clauses;
}

Error StackVM::faultAt(const MachineInstr &MI, const Twine &Problem) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << Problem << "\n  in " << printMBBReference(*MI.getParent()) << ": ";
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return createStringError(Text);
}
