/// \file
/// From a MachineInstr to an MCInst. The registers only said which values the
/// instruction finds on the stack and leaves there, so they are dropped.

#include "Emit/Emit.h"
#include "MCTargetDesc/Encoding.h"
#include "llvm/IR/Constants.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::StackVM;

static MCOperand referTo(const MCSymbol &Symbol, MCContext &Context,
                         unsigned Specifier = SpecNone, int64_t Offset = 0) {
  const MCExpr *Reference =
      MCSymbolRefExpr::create(&Symbol, Specifier, Context);
  if (Offset)
    Reference = MCBinaryExpr::createAdd(
        Reference, MCConstantExpr::create(Offset, Context), Context);
  return MCOperand::createExpr(Reference);
}

/// The type that spellTypes() wrote as \p Letters.
static wasm::WasmSignature readTypes(StringRef Letters) {
  wasm::WasmSignature Type;
  SmallVectorImpl<ValType> *Types = &Type.Returns;
  for (char Letter : Letters) {
    if (Letter == '.')
      Types = &Type.Params;
    for (const ValueTypeInfo &Info : ValueTypes)
      if (Info.Letter == Letter)
        Types->push_back(Info.Type);
  }
  return Type;
}

static MCOperand lowerImmediate(const MachineOperand &Operand, Symbols &Names) {
  if (Operand.isImm())
    return MCOperand::createImm(Operand.getImm());
  if (Operand.isFPImm()) {
    APInt Bits = Operand.getFPImm()->getValueAPF().bitcastToAPInt();
    return Bits.getBitWidth() == 32
               ? MCOperand::createSFPImm(Bits.getZExtValue())
               : MCOperand::createDFPImm(Bits.getZExtValue());
  }
  const MachineInstr &MI = *Operand.getParent();
  if (Encoding(MI.getDesc()).format() == Format::TypeIndex)
    return referTo(Names.typeIndex(readTypes(Operand.getSymbolName())),
                   MI.getMF()->getContext(), SpecTypeIndex);
  const MCSymbol &Symbol = Operand.isGlobal()
                               ? Names.of(*Operand.getGlobal())
                               : Names.external(Operand.getSymbolName(), MI);
  return referTo(Symbol, MI.getMF()->getContext(), Operand.getTargetFlags(),
                 Operand.getOffset());
}

MCInst StackVM::lowerInstruction(const MachineInstr &MI, Symbols &Names) {
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &Operand : MI.operands())
    if (!Operand.isReg())
      Inst.addOperand(lowerImmediate(Operand, Names));

  if (Encoding(MI.getDesc()).format() == Format::IndirectCall) {
    MCContext &Context = MI.getMF()->getContext();
    if (Inst.size() == 0) {
      // At first the table's number was a zero byte, with no room to relocate.
      const MCSymbolWasm &Table = Names.functionTable();
      Inst.addOperand(Table.omitFromLinkingSection() ? MCOperand::createImm(0)
                                                     : referTo(Table, Context));
    }
    Inst.insert(Inst.begin(), referTo(Names.typeIndex(signatureOfCall(MI)),
                                      Context, SpecTypeIndex));
  }
  return Inst;
}
