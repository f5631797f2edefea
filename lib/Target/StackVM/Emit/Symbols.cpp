#include "Emit/Symbols.h"
#include "ABI/Variables.h"
#include "Machine/Unwinding.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace llvm::StackVM;

wasm::WasmSignature StackVM::signatureOfCall(const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  wasm::WasmSignature Type;
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isReg())
      (Operand.isDef() ? static_cast<SmallVectorImpl<ValType> &>(Type.Returns)
                       : Type.Params)
          .push_back(typeOf(Operand.getReg(), MF.getRegInfo()));
  if (MI.getOpcode() == CALL_INDIRECT || MI.getOpcode() == RETURN_CALL_INDIRECT)
    Type.Params.pop_back(); // The callee.
  if (MI.isReturn())
    append_range(Type.Returns,
                 Signature(MF.getFunction(), StackVMSubtarget::of(MF)).Results);
  return Type;
}

Symbols::Symbols(AsmPrinter &Printer, const StackVMSubtarget &ST)
    : Printer(Printer), ST(ST), Table(named(FunctionTableName)) {
  // The object writer looks for the table wherever a function's address is
  // taken.
  Table.setFunctionTable(ST.addressBits() == 64);
  if (!ST.hasCallIndirectOverlong())
    Table.setOmitFromLinkingSection();
}

StackVMTargetStreamer &Symbols::streamer() const {
  return static_cast<StackVMTargetStreamer &>(
      *Printer.OutStreamer->getTargetStreamer());
}

MCSymbolWasm &Symbols::named(StringRef Name) const {
  return static_cast<MCSymbolWasm &>(
      *Printer.OutContext.getOrCreateSymbol(Name));
}

void Symbols::makeFunction(MCSymbolWasm &Symbol,
                           wasm::WasmSignature Type) const {
  wasm::WasmSignature *Owned = Printer.OutContext.createWasmSignature();
  *Owned = std::move(Type);
  Symbol.setType(wasm::WASM_SYMBOL_TYPE_FUNCTION);
  Symbol.setSignature(Owned);
}

void Symbols::declareFunction(MCSymbolWasm &Symbol, const Function &F,
                              bool IsAlias) const {
  Signature Sig(F, ST);
  wasm::WasmSignature Type;
  append_range(Type.Params, Sig.Params);
  append_range(Type.Returns, Sig.Results);
  makeFunction(Symbol, std::move(Type));
  streamer().emitType(Symbol);
  if (IsAlias)
    return;

  auto Take = [&](StringRef Key, void (MCSymbolWasm::*Set)(StringRef)) {
    if (Attribute Name = F.getFnAttribute(Key); Name.isValid())
      (Symbol.*Set)(Printer.OutContext.allocateString(Name.getValueAsString()));
  };
  if (F.isDeclarationForLinker()) {
    Take("wasm-import-module", &MCSymbolWasm::setImportModule);
    Take("wasm-import-name", &MCSymbolWasm::setImportName);
  } else {
    Take("wasm-export-name", &MCSymbolWasm::setExportName);
  }
  streamer().emitExternalNames(Symbol);
}

void Symbols::declareGlobal(MCSymbolWasm &Symbol, ValType Type) const {
  // The linker wants every object to agree with it on which never change.
  bool IsConstant = is_contained<StringRef>(
      {MemoryBaseName, TableBaseName, TLSSizeName, TLSAlignName},
      Symbol.getName());
  Symbol.setType(wasm::WASM_SYMBOL_TYPE_GLOBAL);
  Symbol.setGlobalType({static_cast<uint8_t>(Type), !IsConstant});
  streamer().emitType(Symbol);
}

void Symbols::declareVariable(MCSymbolWasm &Symbol, const GlobalValue &Global) {
  std::optional<VariableType> Type = variableTypeOf(Global, ST);
  if (&Symbol == &Table)
    functionTable();
  if (!Type || Symbol.getType())
    return;
  if (!Type->Length)
    return declareGlobal(Symbol, Type->Type);
  Symbol.setType(wasm::WASM_SYMBOL_TYPE_TABLE);
  wasm::WasmLimits Limits{};
  Limits.Minimum = Global.isDeclaration() ? 0 : *Type->Length;
  Symbol.setTableType({Type->Type, Limits});
  streamer().emitType(Symbol);
}

void Symbols::emitVariable(const GlobalVariable &Variable) {
  MCSymbolWasm &Symbol = of(Variable);
  Printer.emitVisibility(&Symbol, Variable.getVisibility(),
                         !Variable.isDeclarationForLinker());
  if (Variable.isDeclarationForLinker())
    return;
  // A label defines it, and must be in a section, though it takes no room.
  Printer.OutStreamer->switchSection(
      Printer.getObjFileLowering().getTextSection());
  Printer.emitLinkage(&Variable, &Symbol);
  Printer.OutStreamer->emitLabel(&Symbol);
}

MCSymbolWasm &Symbols::of(const GlobalValue &Global) {
  MCSymbolWasm *&Symbol = Globals[&Global];
  if (!Symbol) {
    Symbol = static_cast<MCSymbolWasm *>(Printer.getSymbol(&Global));
    if (const Function *F = functionBehind(&Global))
      declareFunction(*Symbol, *F, /*IsAlias=*/F != &Global);
    else if (Global.getAddressSpace() == VariableSpace)
      declareVariable(*Symbol, Global);
  }
  return *Symbol;
}

MCSymbolWasm &Symbols::external(StringRef Name, const MachineInstr &User) {
  MCSymbolWasm &Symbol = named(Name);
  if (&Symbol == &Table)
    return functionTable();
  if (Symbol.getType())
    return Symbol;
  if (is_contained(TagNames, Name)) {
    makeFunction(Symbol, wasm::WasmSignature({}, {addressValType(ST)}));
    Symbol.setType(wasm::WASM_SYMBOL_TYPE_TAG);
    Symbol.setExternal(true);
  } else if (User.isCall()) {
    makeFunction(Symbol, signatureOfCall(User));
  } else {
    declareGlobal(Symbol, addressValType(ST));
    return Symbol;
  }
  streamer().emitType(Symbol);
  return Symbol;
}

MCSymbolWasm &Symbols::stackPointer() {
  MCSymbolWasm &Symbol = named(StackPointerName);
  if (!Symbol.getType())
    declareGlobal(Symbol, addressValType(ST));
  return Symbol;
}

MCSymbolWasm &Symbols::typeIndex(const wasm::WasmSignature &Type) {
  MCSymbolWasm *&Symbol = Types[Type];
  if (!Symbol) {
    Symbol = static_cast<MCSymbolWasm *>(Printer.createTempSymbol("type"));
    makeFunction(*Symbol, Type);
  }
  return *Symbol;
}

MCSymbolWasm &Symbols::functionTable() {
  if (!std::exchange(IsTableDeclared, true)) {
    if (ST.hasCallIndirectOverlong())
      streamer().emitType(Table);
    // Without a relocation, nothing else would tell the linker of its use.
    Printer.OutStreamer->emitSymbolAttribute(&Table, MCSA_NoDeadStrip);
  }
  return Table;
}
