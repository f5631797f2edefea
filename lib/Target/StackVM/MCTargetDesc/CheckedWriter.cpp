/// \file
/// Stands before LLVM's object writer, which aborts or crashes on what the
/// format cannot hold. It reports each breach of the ObjectRules where the
/// assembly made it, and after any error it writes nothing.

#include "MCTargetDesc/MCTargetDesc.h"
#include "MCTargetDesc/ObjectRules.h"
#include "MCTargetDesc/TargetStreamer.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSectionWasm.h"
#include "llvm/MC/MCValue.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class CheckedWriter final : public MCObjectWriter {
public:
  explicit CheckedWriter(std::unique_ptr<MCObjectWriter> Writer)
      : Writer(std::move(Writer)) {}

  void setSource(const StackVMTargetStreamer &Streamer) { Source = &Streamer; }
  void setAssembler(MCAssembler *Assembler) override {
    MCObjectWriter::setAssembler(Assembler);
    Writer->setAssembler(Assembler);
  }
  void reset() override {
    MCObjectWriter::reset();
    Writer->reset();
  }

  void executePostLayoutBinding() override;
  void recordRelocation(const MCFragment &Fragment, const MCFixup &Fixup,
                        MCValue Target, uint64_t &Value) override;
  uint64_t writeObject() override {
    return hasFailed() ? 0 : Writer->writeObject();
  }

private:
  bool hasFailed() const {
    return Source->IsAbandoned || getContext().hadError();
  }
  void report(SMLoc Place, StringRef Problem) const {
    if (!Problem.empty())
      getContext().reportError(Place, Problem);
  }
  void checkSymbols() const;
  void settleAssignments() const;

  std::unique_ptr<MCObjectWriter> Writer;
  const StackVMTargetStreamer *Source = nullptr;
  bool AreSymbolsSound = false;
};

} // namespace

void CheckedWriter::checkSymbols() const {
  for (const MCSymbol &Named : Asm->symbols()) {
    const auto &Symbol = static_cast<const MCSymbolWasm &>(Named);
    SMLoc Place = Source->placeOf(Symbol);
    if (lacksInitialValue(Symbol))
      getContext().reportError(
          Place, "in variable '" + Symbol.getName() +
                     "': an object cannot define a global of type v128, "
                     "funcref or exnref; import it, or use memory or a table");
    else if (Place.isValid() || Symbol.isVariable())
      report(Place, checkSymbol(*Asm, Symbol));
  }
}

/// The format has no symbol for a constant, and a function's second name must
/// be a function too.
void CheckedWriter::settleAssignments() const {
  erase_if(Asm->getSymbols(), [&](const MCSymbol *Symbol) {
    return Symbol->isVariable() && !Asm->getBaseSymbol(*Symbol);
  });
  for (const MCSymbol &Symbol : Asm->symbols())
    if (Symbol.isVariable() &&
        static_cast<const MCSymbolWasm *>(Asm->getBaseSymbol(Symbol))
            ->isFunction())
      static_cast<MCSymbolWasm &>(const_cast<MCSymbol &>(Symbol))
          .setType(wasm::WASM_SYMBOL_TYPE_FUNCTION);
}

void CheckedWriter::executePostLayoutBinding() {
  // What an earlier mistake has left half made would only add noise.
  if (!hasFailed())
    checkSymbols();
  AreSymbolsSound = !hasFailed();
  if (!AreSymbolsSound)
    return;
  settleAssignments();
  Writer->executePostLayoutBinding();
}

void CheckedWriter::recordRelocation(const MCFragment &Fragment,
                                     const MCFixup &Fixup, MCValue Target,
                                     uint64_t &Value) {
  // Of what the compiler writes, only initialisers can break a rule.
  auto &Place = static_cast<MCSectionWasm &>(*Fragment.getParent());
  if (AreSymbolsSound && (Fixup.getLoc().isValid() || Place.isWasmData()))
    report(Fixup.getLoc(), checkReference(*Asm, Fixup, Target, Place));
  if (!hasFailed())
    Writer->recordRelocation(Fragment, Fixup, Target, Value);
}

std::unique_ptr<MCStreamer>
StackVM::createObjectStreamer(const Target &T, MCContext &Context,
                              const MCInstrInfo &MII, raw_pwrite_stream &Out,
                              raw_pwrite_stream *DwoOut) {
  const Triple &TT = Context.getTargetTriple();
  std::unique_ptr<MCAsmBackend> Backend(createAsmBackend(TT));
  auto Writer = std::make_unique<CheckedWriter>(
      DwoOut ? Backend->createDwoObjectWriter(Out, *DwoOut)
             : Backend->createObjectWriter(Out));
  CheckedWriter &Checked = *Writer;
  std::unique_ptr<MCStreamer> Streamer(T.createMCObjectStreamer(
      TT, Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<MCCodeEmitter>(createCodeEmitter(MII, Context)),
      *Context.getSubtargetInfo()));
  Checked.setSource(
      static_cast<StackVMTargetStreamer &>(*Streamer->getTargetStreamer()));
  return Streamer;
}
