/// \file
/// The directives that only WebAssembly has.

#ifndef STACKVM_MCTARGETDESC_TARGETSTREAMER_H
#define STACKVM_MCTARGETDESC_TARGETSTREAMER_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolWasm.h"

namespace llvm {
class formatted_raw_ostream;
} // namespace llvm

namespace llvm::StackVM {

class StackVMTargetStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  /// States the type of a function, global, table or tag, which text must do
  /// before the symbol's first use. An object reads it from the symbol.
  virtual void emitType(const MCSymbolWasm &Symbol) {}

  /// Likewise states the names under which it is imported or exported.
  virtual void emitExternalNames(const MCSymbolWasm &Symbol) {}

  /// Opens the body of \p Symbol with the \p Locals that follow its parameters.
  void beginBody(const MCSymbolWasm &Symbol, ArrayRef<wasm::ValType> Locals);
  void endBody() {
    Function = nullptr;
    NakedStatements = 0;
  }

  /// The type of the function whose body is open, or null.
  const wasm::WasmSignature *function() const { return Function; }
  /// Its locals, parameters first.
  ArrayRef<wasm::ValType> locals() const { return AllLocals; }

  void emitLabel(MCSymbol *Symbol) override { notePlace(*Symbol); }
  void emitAssignment(MCSymbol *Symbol, const MCExpr *Value) override;

  /// Remembers the statement of assembly that is being read, if any, as the one
  /// that defines or declares \p Symbol.
  void notePlace(const MCSymbol &Symbol);
  SMLoc placeOf(const MCSymbol &Symbol) const { return Places.lookup(&Symbol); }

  /// Gives its type to a symbol that assembly names and the compiler knows. It
  /// is unset where LLVM reads assembly only to list its symbols, as for LTO.
  unique_function<void(StringRef Name)> Declare;
  /// In a naked function, how many `asm` statements are still to come.
  unsigned NakedStatements = 0;
  /// An error has been reported, so no object is wanted.
  bool IsAbandoned = false;

protected:
  virtual void emitLocals(ArrayRef<wasm::ValType> Types) = 0;

private:
  const wasm::WasmSignature *Function = nullptr;
  SmallVector<wasm::ValType, 0> AllLocals;
  DenseMap<const MCSymbol *, SMLoc> Places;
};

MCTargetStreamer *createTextStreamer(MCStreamer &S, formatted_raw_ostream &OS);
MCTargetStreamer *createBinaryStreamer(MCStreamer &S);

} // namespace llvm::StackVM

#endif
