/// \file
/// The symbols of a module. One that is not data needs a type, which this gives
/// it, and states in assembly, when it is first asked for.

#ifndef STACKVM_EMIT_SYMBOLS_H
#define STACKVM_EMIT_SYMBOLS_H

#include "ABI/Signature.h"
#include "MCTargetDesc/TargetStreamer.h"
#include "llvm/BinaryFormat/WasmTraits.h"

namespace llvm {
class AsmPrinter;
} // namespace llvm

namespace llvm::StackVM {

/// The type of the call \p MI, read from its operands.
wasm::WasmSignature signatureOfCall(const MachineInstr &MI);

class Symbols {
public:
  Symbols(AsmPrinter &Printer, const StackVMSubtarget &ST);

  MCSymbolWasm &of(const GlobalValue &Global);

  /// Emits \p Variable, which stands for a global or a table.
  void emitVariable(const GlobalVariable &Variable);

  /// A symbol that the IR does not declare. \p User shows what it is.
  MCSymbolWasm &external(StringRef Name, const MachineInstr &User);

  MCSymbolWasm &stackPointer();

  /// A symbol whose type index is that of \p Type.
  MCSymbolWasm &typeIndex(const wasm::WasmSignature &Type);

  /// The table that function pointers index.
  MCSymbolWasm &functionTable();

  StackVMTargetStreamer &streamer() const;

private:
  MCSymbolWasm &named(StringRef Name) const;
  void makeFunction(MCSymbolWasm &Symbol, wasm::WasmSignature Type) const;
  void declareFunction(MCSymbolWasm &Symbol, const Function &F,
                       bool IsAlias) const;
  void declareGlobal(MCSymbolWasm &Symbol, ValType Type) const;
  void declareVariable(MCSymbolWasm &Symbol, const GlobalValue &Global);

  AsmPrinter &Printer;
  const StackVMSubtarget &ST;
  DenseMap<const GlobalValue *, MCSymbolWasm *> Globals;
  DenseMap<wasm::WasmSignature, MCSymbolWasm *> Types;
  MCSymbolWasm &Table;
  bool IsTableDeclared = false;
};

} // namespace llvm::StackVM

#endif
