/// \file
/// Follows the nesting and the types on the operand stack through a function's
/// instructions, as an engine's validation does. The assembler reports what it
/// finds wrong, and verbose assembly shows what it knows.

#ifndef STACKVM_MCTARGETDESC_VALIDATOR_H
#define STACKVM_MCTARGETDESC_VALIDATOR_H

#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/MC/MCSymbolWasm.h"

namespace llvm {
class MCInst;
class MCOperand;
} // namespace llvm

namespace llvm::StackVM {

/// The symbol that \p Operand is, or null.
const MCSymbolWasm *symbolIn(const MCOperand &Operand);

/// Whether the operand \p Index of \p Desc is an immediate, and so not taken
/// from the stack or left there.
bool isImmediate(const MCInstrDesc &Desc, unsigned Index);

class Validator {
public:
  using Types = ArrayRef<wasm::ValType>;

  /// Inline assembly cannot name the constructs and the values around it.
  enum Extent : uint8_t { WholeFunction, InlineStatement };

  struct Construct {
    /// What opened it or its current arm; NOP for the outermost.
    unsigned Opcode;
    wasm::WasmSignature Type;
    /// Constructs are numbered as they open, the outermost as 0.
    unsigned Number;
    /// How many values below it are out of its reach.
    size_t Floor;
    bool IsUnreachable = false;
  };

  /// \p Locals must outlive this.
  Validator(const MCInstrInfo &MII, const MCSubtargetInfo &STI,
            const wasm::WasmSignature &Function, Types Locals, Extent Kind);

  /// Each returns what is wrong, if anything. The validator can go on.
  std::string step(const MCInst &MI);
  std::string finish();

  /// Outermost first. Empty after `end_function`.
  ArrayRef<Construct> constructs() const { return Constructs; }
  /// Bottom first.
  Types stack() const { return Stack; }

private:
  void fail(const Twine &Cause);
  void pop(Types Expected);
  void push(Types Values) { append_range(Stack, Values); }
  void leave();

  const Construct *target(int64_t Depth);
  static Types carriedTo(const Construct *Target);
  const MCSymbolWasm *symbol(const MCOperand &Operand,
                             wasm::WasmSymbolType Wanted, StringRef Directive);
  Types tagType(const MCOperand &Tag);
  wasm::ValType localType(const MCOperand &Local);
  wasm::ValType globalType(const MCOperand &Global, bool IsWritten);

  void open(const MCInst &MI);
  void endArm(ArrayRef<unsigned> Openers);
  void nextArm(const MCInst &MI, ArrayRef<unsigned> Openers);
  void close(ArrayRef<unsigned> Openers);
  void branchTable(const MCInst &MI);
  void checkCatches(const MCInst &MI);
  void call(const MCInst &MI);
  void operate(const MCInst &MI);
  void execute(const MCInst &MI);

  const MCInstrInfo &MII;
  wasm::ValType Address;
  Types Locals;
  Extent Kind;
  SmallVector<Construct, 8> Constructs;
  SmallVector<wasm::ValType, 16> Stack;
  unsigned NumOpened = 1;
  std::string Problem;
};

} // namespace llvm::StackVM

#endif
