#include "MCTargetDesc/TargetStreamer.h"
#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/TypeNames.h"
#include "MCTargetDesc/Validator.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class TextStreamer final : public StackVMTargetStreamer {
public:
  TextStreamer(MCStreamer &S, formatted_raw_ostream &OS)
      : StackVMTargetStreamer(S), OS(OS) {}

  void emitType(const MCSymbolWasm &Symbol) override {
    if (Symbol.isFunction()) {
      printSignature(open(".functype", Symbol) << ' ', *Symbol.getSignature());
    } else if (Symbol.isTag()) {
      printTypes(open(".tagtype", Symbol) << ' ',
                 Symbol.getSignature()->Params);
    } else if (Symbol.isTable()) {
      const auto &[Element, Limits] = Symbol.getTableType();
      open(".tabletype", Symbol) << ", " << typeName(Element);
      bool HasMaximum = Limits.Flags & wasm::WASM_LIMITS_FLAG_HAS_MAX;
      if (Limits.Minimum || HasMaximum)
        OS << ", " << Limits.Minimum;
      if (HasMaximum)
        OS << ", " << Limits.Maximum;
    } else {
      const wasm::WasmGlobalType &Global = Symbol.getGlobalType();
      open(".globaltype", Symbol)
          << ", " << typeName(static_cast<wasm::ValType>(Global.Type))
          << (Global.Mutable ? "" : ", immutable");
    }
    OS << '\n';
  }

  void emitExternalNames(const MCSymbolWasm &Symbol) override {
    if (Symbol.hasImportModule())
      emitName(".import_module", Symbol, Symbol.getImportModule());
    if (Symbol.hasImportName())
      emitName(".import_name", Symbol, Symbol.getImportName());
    if (Symbol.hasExportName())
      emitName(".export_name", Symbol, Symbol.getExportName());
  }

  void prettyPrintAsm(MCInstPrinter &Printer, uint64_t Address,
                      const MCInst &MI, const MCSubtargetInfo &STI,
                      raw_ostream &Out) override {
    if (!Streamer.isVerboseAsm() || !function())
      return Printer.printInst(&MI, Address, "", STI, Out);
    auto &Own = static_cast<StackVMInstPrinter &>(Printer);
    if (!Body)
      Body.emplace(Own.instructions(), STI, *function(), locals(),
                   Validator::WholeFunction);
    printListed(MI, *Body, Own, STI, Out, Streamer.getCommentOS());
  }

private:
  void emitLocals(ArrayRef<wasm::ValType> Types) override {
    Body.reset();
    if (Types.empty())
      return;
    printTypes(OS << "\t.local\t", Types);
    OS << '\n';
  }

  raw_ostream &open(StringRef Directive, const MCSymbol &Symbol) {
    Symbol.print(OS << '\t' << Directive << '\t', getContext().getAsmInfo());
    return OS;
  }

  void emitName(StringRef Directive, const MCSymbol &Symbol, StringRef Name) {
    open(Directive, Symbol) << ", ";
    if (getContext().getAsmInfo()->isValidUnquotedName(Name))
      OS << Name << '\n';
    else
      (OS << '"').write_escaped(Name) << "\"\n";
  }

  formatted_raw_ostream &OS;
  std::optional<Validator> Body;
};

class BinaryStreamer final : public StackVMTargetStreamer {
public:
  using StackVMTargetStreamer::StackVMTargetStreamer;

private:
  /// Writes each run of one type as its length and that type.
  void emitLocals(ArrayRef<wasm::ValType> Types) override {
    SmallString<16> Runs;
    raw_svector_ostream OS(Runs);
    unsigned NumRuns = 0;
    for (; !Types.empty(); ++NumRuns) {
      wasm::ValType Type = Types.front();
      size_t Length =
          Types.take_while([&](wasm::ValType T) { return T == Type; }).size();
      encodeULEB128(Length, OS);
      OS << static_cast<char>(Type);
      Types = Types.drop_front(Length);
    }
    Streamer.emitULEB128IntValue(NumRuns);
    Streamer.emitBytes(Runs);
  }
};

} // namespace

void StackVMTargetStreamer::beginBody(const MCSymbolWasm &Symbol,
                                      ArrayRef<wasm::ValType> Locals) {
  Function = Symbol.getSignature();
  AllLocals.assign(Function->Params);
  append_range(AllLocals, Locals);
  emitLocals(Locals);
}

void StackVMTargetStreamer::emitAssignment(MCSymbol *Symbol, const MCExpr *) {
  notePlace(*Symbol);
  // LLVM's parser would abort at a second assignment. This way it refuses one.
  Symbol->setRedefinable(false);
}

void StackVMTargetStreamer::notePlace(const MCSymbol &Symbol) {
  if (SMLoc Place = Streamer.getStartTokLoc(); Place.isValid())
    Places[&Symbol] = Place;
}

MCTargetStreamer *StackVM::createTextStreamer(MCStreamer &S,
                                              formatted_raw_ostream &OS) {
  return new TextStreamer(S, OS);
}

MCTargetStreamer *StackVM::createBinaryStreamer(MCStreamer &S) {
  return new BinaryStreamer(S);
}
