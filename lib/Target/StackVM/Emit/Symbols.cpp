#include "Emit/Symbols.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCContext.h"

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
    : Printer(Printer), ST(ST), Table(named("__indirect_function_table")) {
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
  if (F.isDeclaration()) {
    Take("wasm-import-module", &MCSymbolWasm::setImportModule);
    Take("wasm-import-name", &MCSymbolWasm::setImportName);
  } else {
    Take("wasm-export-name", &MCSymbolWasm::setExportName);
  }
  streamer().emitExternalNames(Symbol);
}

MCSymbolWasm &Symbols::of(const GlobalValue &Global) {
  MCSymbolWasm *&Symbol = Globals[&Global];
  if (!Symbol) {
    Symbol = static_cast<MCSymbolWasm *>(Printer.getSymbol(&Global));
    if (const Function *F = functionBehind(&Global))
      declareFunction(*Symbol, *F, /*IsAlias=*/F != &Global);
  }
  return *Symbol;
}

MCSymbolWasm &Symbols::external(StringRef Name, const MachineInstr &User) {
  MCSymbolWasm &Symbol = named(Name);
  if (Symbol.getType())
    return Symbol;
  if (Name == "__cpp_exception" || Name == "__c_longjmp") {
    makeFunction(Symbol, wasm::WasmSignature({}, {addressValType(ST)}));
    Symbol.setType(wasm::WASM_SYMBOL_TYPE_TAG);
    Symbol.setExternal(true);
  } else if (User.isCall()) {
    makeFunction(Symbol, signatureOfCall(User));
  } else {
    Symbol.setType(wasm::WASM_SYMBOL_TYPE_GLOBAL);
    Symbol.setGlobalType(
        {static_cast<uint8_t>(addressValType(ST)), /*Mutable=*/true});
  }
  streamer().emitType(Symbol);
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
