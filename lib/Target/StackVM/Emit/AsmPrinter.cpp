/// \file
/// Writes structured stack code, and the module around it, as assembly or as an
/// object.
///
/// Expects that each instruction finds its operands on the stack, so that the
/// registers can be dropped. Refuses a body that is too large for engines.

#include "llvm/CodeGen/AsmPrinter.h"
#include "ABI/Variables.h"
#include "Emit/Emit.h"
#include "Machine/Locals.h"
#include "Support/Diagnostics.h"
#include "Support/Limits.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The most that an opcode takes, with a count, and that an immediate does.
constexpr uint64_t MaxOpcodeBytes = 6, MaxImmediateBytes = 10;

namespace {

class StackVMAsmPrinter final : public AsmPrinter {
public:
  StackVMAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  StringRef getPassName() const override { return "StackVM Assembly Printer"; }

  bool runOnMachineFunction(MachineFunction &Function) override;
  bool doInitialization(Module &M) override;
  bool doFinalization(Module &M) override;

  void emitFunctionBodyStart() override;
  void emitFunctionBodyEnd() override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitGlobalVariable(const GlobalVariable *Variable) override {
    if (Variable->getAddressSpace() == VariableSpace)
      symbols().emitVariable(*Variable);
    else
      AsmPrinter::emitGlobalVariable(Variable);
  }
  const MCExpr *lowerConstantPtrAuth(const ConstantPtrAuth &Signed) override {
    OutContext.reportError({}, "pointer authentication belongs to another "
                               "machine; use a plain pointer");
    return lowerConstant(Signed.getPointer());
  }
  void emitEndOfAsmFile(Module &M) override;

  bool PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                       const char *Modifier, raw_ostream &OS) override;

  // Branches name depths, so blocks need no labels, and tables are inline.
  void emitBasicBlockStart(const MachineBasicBlock &) override {}
  void emitJumpTableInfo() override {}

private:
  Symbols &symbols();
  void beginModule();
  void declareForAsm(StringRef Name);
  void declareDwarfBases();
  void declareSymbolsOf(const MachineFunction &Function);
  bool emitNaNAsInteger(const MachineInstr &MI);
  uint64_t measureBody();

  const bool IsText = OutStreamer->hasRawTextSupport();
  std::optional<Symbols> Names;
  /// The module's `asm`, until it is emitted.
  std::string ModuleAsm;
  /// At least the size of the function's body so far.
  uint64_t BodyBound = 0;
};

} // namespace

/// Made late, because the module's features are settled by a pass.
Symbols &StackVMAsmPrinter::symbols() {
  if (!Names) {
    Names.emplace(*this, StackVMSubtarget::of(*MMI->getModule(), TM));
    Names->streamer().Declare = [this](StringRef Name) { declareForAsm(Name); };
    declareDwarfBases();
  }
  return *Names;
}

/// Comes before the first function or variable, but after the module passes.
void StackVMAsmPrinter::beginModule() {
  symbols();
  if (!ModuleAsm.empty())
    emitModuleAsm(*this, std::exchange(ModuleAsm, {}));
}

/// LLVM's DWARF gives variables by these globals. It makes both mutable, and
/// declares neither in text.
void StackVMAsmPrinter::declareDwarfBases() {
  if (MMI->getModule()->debug_compile_units().empty())
    return;
  for (auto [Name, IsMutable] :
       {std::pair(MemoryBaseName, false), std::pair(TLSBaseName, true)})
    if (auto *Base = static_cast<MCSymbolWasm *>(OutContext.lookupSymbol(Name));
        Base && Base->isGlobal()) {
      Base->setGlobalType({Base->getGlobalType().Type, IsMutable});
      symbols().streamer().emitType(*Base);
    }
}

void StackVMAsmPrinter::declareForAsm(StringRef Name) {
  if (const GlobalValue *Global = MMI->getModule()->getNamedValue(Name))
    Names->of(*Global);
  else if (Name == StackPointerName)
    Names->stackPointer();
}

/// A symbol is declared when it is first asked for, which in text should not be
/// in the middle of a body.
void StackVMAsmPrinter::declareSymbolsOf(const MachineFunction &Function) {
  // DWARF names it as the frame base of a function without a frame.
  if (Function.getFunction().getSubprogram())
    Names->stackPointer();
  for (const MachineBasicBlock &MBB : Function)
    for (const MachineInstr &MI : MBB)
      if (!MI.getDesc().isPseudo())
        lowerInstruction(MI, *Names);
}

bool StackVMAsmPrinter::runOnMachineFunction(MachineFunction &Function) {
  beginModule();
  symbols().of(Function.getFunction());
  if (IsText)
    declareSymbolsOf(Function);
  AsmPrinter::runOnMachineFunction(Function);
  emitBranchHints(Function, *OutStreamer, *Names);
  return false;
}

void StackVMAsmPrinter::emitEndOfAsmFile(Module &M) {
  declareDwarfBases();
  emitCustomSections(M, TM, *OutStreamer, symbols());
  symbols().streamer().IsAbandoned =
      M.getContext().getDiagHandlerPtr()->HasErrors;
}

/// An operand is a local's number, a constant or an address.
bool StackVMAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                                        const char *Modifier, raw_ostream &OS) {
  const MachineOperand &Operand = MI->getOperand(Index);
  if (Operand.isGlobal())
    Names->of(*Operand.getGlobal());
  return AsmPrinter::PrintAsmOperand(
      MI, Index, Modifier && *Modifier ? Modifier : "c", OS);
}

bool StackVMAsmPrinter::doInitialization(Module &M) {
  // DWARF would ask for the address of a wasm global or table, which has none.
  // It reads the module now, before any pass has run.
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == VariableSpace ||
        isReference(Variable.getValueType()))
      Variable.eraseMetadata(LLVMContext::MD_dbg);
  // Hide the module's `asm`, which waits for beginModule.
  ModuleAsm = M.getModuleInlineAsm();
  M.setModuleInlineAsm("");
  bool HasChanged = AsmPrinter::doInitialization(M);
  M.setModuleInlineAsm(ModuleAsm);
  return HasChanged;
}

bool StackVMAsmPrinter::doFinalization(Module &M) {
  beginModule();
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
  symbols().streamer().beginBody(Symbol, Types);
  BodyBound = 2 * Types.size() + MaxImmediateBytes;

  if (MF->getFunction().hasFnAttribute(Attribute::Naked))
    for (const MachineBasicBlock &MBB : *MF)
      symbols().streamer().NakedStatements +=
          count_if(MBB, std::mem_fn(&MachineInstr::isInlineAsm));
}

/// `llvm-mc` cannot read a NaN's payload, so text gives its bits as an integer.
bool StackVMAsmPrinter::emitNaNAsInteger(const MachineInstr &MI) {
  if (!MI.isMoveImmediate() || !MI.getOperand(1).isFPImm())
    return false;
  const APFloat &Value = MI.getOperand(1).getFPImm()->getValueAPF();
  if (!Value.isNaN() || Value.bitwiseIsEqual(APFloat::getQNaN(
                            Value.getSemantics(), Value.isNegative())))
    return false;
  bool IsWide = MI.getOpcode() == F64_CONST;
  EmitToStreamer(*OutStreamer,
                 MCInstBuilder(IsWide ? I64_CONST : I32_CONST)
                     .addImm(Value.bitcastToAPInt().getSExtValue()));
  EmitToStreamer(*OutStreamer, MCInstBuilder(IsWide ? F64_REINTERPRET_I64
                                                    : F32_REINTERPRET_I32));
  return true;
}

void StackVMAsmPrinter::emitInstruction(const MachineInstr *MI) {
  if (MI->getOpcode() == BRANCH_HINT) // It goes into a section of its own.
    return;
  // These only name values that are on the stack already.
  if (is_contained({RETURN_AT_END, CAUGHT, CAUGHT_ALL, CAUGHT_ALL_REF},
                   MI->getOpcode()))
    return;
  STACKVM_INVARIANT(!MI->getDesc().isPseudo(), "a pseudo instruction is left");
  MCInst Inst = lowerInstruction(*MI, *Names);
  BodyBound += MaxOpcodeBytes + MaxImmediateBytes * Inst.size();
  if (!IsText || !emitNaNAsInteger(*MI))
    OutStreamer->emitInstruction(Inst, MF->getSubtarget());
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
  Names->streamer().endBody();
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
