#include "Emit/AsmPrinter.h"
#include "Emit/CustomSections.h"
#include "Emit/InstLowering.h"
#include "Machine/Locals.h"
#include "Support/Diagnostics.h"
#include "Support/Invariant.h"
#include "Support/Limits.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

/// No instruction takes more bytes than this for each of its operands.
constexpr uint64_t MaxBytesPerOperand = 16;

namespace {

class StackVMAsmPrinter final : public AsmPrinter {
public:
  StackVMAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  StringRef getPassName() const override { return "StackVM Assembly Printer"; }

  bool runOnMachineFunction(MachineFunction &Function) override {
    symbols().of(Function.getFunction());
    return AsmPrinter::runOnMachineFunction(Function);
  }
  bool doFinalization(Module &M) override;

  void emitFunctionBodyStart() override;
  void emitFunctionBodyEnd() override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitEndOfAsmFile(Module &M) override {
    emitCustomSections(M, StackVMSubtarget::of(M, TM), *OutStreamer, symbols());
  }

  // Branches name depths, so blocks need no labels, and tables are inline.
  void emitBasicBlockStart(const MachineBasicBlock &) override {}
  void emitJumpTableInfo() override {}

private:
  /// Made late, because the module's features are settled by a pass.
  Symbols &symbols() {
    if (!Names)
      Names.emplace(*this, StackVMSubtarget::of(*MMI->getModule(), TM));
    return *Names;
  }
  uint64_t measureBody();

  std::optional<Symbols> Names;
  /// At least the size of the function's body so far.
  uint64_t BodyBound = 0;
};

} // namespace

bool StackVMAsmPrinter::doFinalization(Module &M) {
  // Data may name a function that no code did.
  for (const GlobalValue &Global :
       concat<const GlobalValue>(M.functions(), M.aliases()))
    if (!Global.getName().starts_with("llvm."))
      symbols().of(Global);
  return AsmPrinter::doFinalization(M);
}

void StackVMAsmPrinter::emitFunctionBodyStart() {
  const MCSymbolWasm &Symbol = symbols().of(MF->getFunction());
  symbols().streamer().emitType(Symbol);

  SmallVector<LocalUsage, 32> Locals = surveyLocals(*MF);
  SmallVector<ValType, 32> Types;
  for (size_t I = Symbol.getSignature()->Params.size(); I < Locals.size(); ++I)
    Types.push_back(ValueTypes[Locals[I].Type].Type);
  symbols().streamer().emitLocals(Types);
  BodyBound = 2 * Types.size() + MaxBytesPerOperand;
}

void StackVMAsmPrinter::emitInstruction(const MachineInstr *MI) {
  // These only name values that are on the stack already.
  if (is_contained({RETURN_AT_END, CAUGHT, CAUGHT_ALL, CAUGHT_ALL_REF},
                   MI->getOpcode()))
    return;
  STACKVM_INVARIANT(!MI->getDesc().isPseudo(), "a pseudo instruction is left");
  BodyBound += 2 + MaxBytesPerOperand * MI->getNumOperands();
  OutStreamer->emitInstruction(lowerInstruction(*MI, *Names),
                               MF->getSubtarget());
}

/// The size of the body, with a run for each local's declaration.
uint64_t StackVMAsmPrinter::measureBody() {
  std::unique_ptr<MCCodeEmitter> Encoder(
      createCodeEmitter(*TM.getMCInstrInfo(), OutContext));
  SmallVector<char, 0> Bytes;
  SmallVector<MCFixup, 0> Fixups;
  for (const MachineBasicBlock &MBB : *MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.getDesc().isPseudo())
        Encoder->encodeInstruction(lowerInstruction(MI, *Names), Bytes, Fixups,
                                   MF->getSubtarget());
  return Bytes.size() + 2 * surveyLocals(*MF).size() + 3;
}

void StackVMAsmPrinter::emitFunctionBodyEnd() {
  if (BodyBound <= MaxBodyBytes)
    return;
  if (uint64_t Size = measureBody(); Size > MaxBodyBytes)
    reportError(MF->getFunction(),
                "its code takes " + Twine(Size) + " bytes, but engines allow " +
                    Twine(MaxBodyBytes) + "; split the function");
}

void StackVM::registerAsmPrinter(Target &T) {
  RegisterAsmPrinter<StackVMAsmPrinter> Registration(T);
}
