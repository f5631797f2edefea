#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "MCTargetDesc/TypeNames.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSymbolWasm.h"

using namespace llvm;
using namespace llvm::StackVM;

#include "StackVMGenAsmWriter.inc"

/// Prints \p Value exactly.
static void printFloat(const APFloat &Value, raw_ostream &OS) {
  if (!Value.isNaN()) {
    char Text[32];
    Value.convertToHexString(Text, /*HexDigits=*/0, /*UpperCase=*/false,
                             APFloat::rmNearestTiesToEven);
    OS << Text;
    return;
  }
  OS << (Value.isNegative() ? "-nan" : "nan");
  APInt Payload = Value.bitcastToAPInt().trunc(
      APFloat::semanticsPrecision(Value.getSemantics()) - 1);
  if (!Payload.isSignMask())
    OS << ":0x" << utohexstr(Payload.getZExtValue(), /*LowerCase=*/true);
}

static bool isEmptyType(const MCOperand &Operand) {
  return Operand.isImm() && Operand.getImm() == wasm::WASM_TYPE_NORESULT;
}

/// Prints a value type, or the signature that a symbol stands for.
static void printType(const MCOperand &Operand, raw_ostream &OS) {
  if (Operand.isImm()) {
    OS << typeName(static_cast<wasm::ValType>(Operand.getImm()));
    return;
  }
  const MCSymbol &Type = cast<MCSymbolRefExpr>(Operand.getExpr())->getSymbol();
  printSignature(OS, *static_cast<const MCSymbolWasm &>(Type).getSignature());
}

void StackVMInstPrinter::printNumber(const MCOperand &Operand,
                                     raw_ostream &OS) const {
  if (Operand.isImm())
    OS << Operand.getImm();
  else
    MAI.printExpr(OS, *Operand.getExpr());
}

void StackVMInstPrinter::printCatchList(const MCInst &MI,
                                        raw_ostream &OS) const {
  ListSeparator Space(" ");
  if (!isEmptyType(MI.getOperand(0)))
    printType(MI.getOperand(0), OS << Space);
  for (const CatchClause &Clause : catchClauses(MI)) {
    OS << Space << '(' << CatchKindNames[Clause.Kind];
    if (Clause.Tag)
      printNumber(*Clause.Tag, OS << ' ');
    OS << ' ' << Clause.Depth << ')';
  }
}

void StackVMInstPrinter::printImmediates(const MCInst &MI,
                                         raw_ostream &OS) const {
  auto PrintAll = [&] {
    interleaveComma(MI, OS, [&](const MCOperand &Op) { printNumber(Op, OS); });
  };
  Encoding Code(MII.get(MI.getOpcode()));
  const MCOperand &First = MI.getOperand(0);
  switch (Code.format()) {
  case Format::NoImmediates:
  case Format::ZeroByte:
    break;
  case Format::Indices:
  case Format::Bytes:
  case Format::V128Constant:
  case Format::I32Constant:
  case Format::I64Constant:
    PrintAll();
    break;
  case Format::F32Constant:
    printFloat(APFloat(APFloat::IEEEsingle(), APInt(32, First.getSFPImm())),
               OS);
    break;
  case Format::F64Constant:
    printFloat(APFloat(APFloat::IEEEdouble(), APInt(64, First.getDFPImm())),
               OS);
    break;
  case Format::MemoryAccess:
    printNumber(MI.getOperand(AccessOffset), OS);
    if (int64_t Align = MI.getOperand(AccessAlign).getImm();
        Align != Code.log2AccessSize())
      OS << ":p2align=" << Align;
    if (MI.size() > AccessLane)
      OS << ", " << MI.getOperand(AccessLane).getImm();
    break;
  case Format::IndirectCall:
    if (const MCOperand &Table = MI.getOperand(1); Table.isExpr()) {
      printNumber(Table, OS);
      OS << ", ";
    }
    printType(First, OS);
    break;
  case Format::BlockType:
  case Format::TypeIndex:
    printType(First, OS);
    break;
  case Format::CatchList:
    printCatchList(MI, OS);
    break;
  case Format::BranchTable:
    OS << '{';
    PrintAll();
    OS << '}';
    break;
  }
}

void StackVMInstPrinter::printInst(const MCInst *MI, uint64_t Address,
                                   StringRef Annotation,
                                   const MCSubtargetInfo &STI,
                                   raw_ostream &OS) {
  printInstruction(MI, Address, OS);
  bool HasEmptyType =
      Encoding(MII.get(MI->getOpcode())).format() == Format::BlockType &&
      isEmptyType(MI->getOperand(0));
  if (MI->size() != 0 && !HasEmptyType) {
    OS << '\t';
    printImmediates(*MI, OS);
  }
  printAnnotation(OS, Annotation);
}
