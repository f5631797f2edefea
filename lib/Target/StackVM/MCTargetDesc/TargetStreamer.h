/// \file
/// The directives that only WebAssembly has.

#ifndef STACKVM_MCTARGETDESC_TARGETSTREAMER_H
#define STACKVM_MCTARGETDESC_TARGETSTREAMER_H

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

  /// Opens a function's body with the locals that follow its parameters.
  virtual void emitLocals(ArrayRef<wasm::ValType> Types) = 0;
};

MCTargetStreamer *createTextStreamer(MCStreamer &S, formatted_raw_ostream &OS);
MCTargetStreamer *createBinaryStreamer(MCStreamer &S);

} // namespace llvm::StackVM

#endif
