/// \file
/// Gives assembly its structure: which function an instruction belongs to, and
/// whether it may stand there. LLVM's generic parser reads labels, sections and
/// data.

#include "AsmParser/AsmParser.h"
#include "AsmParser/Syntax.h"
#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/Validator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCSectionWasm.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The opcode for each mnemonic: whatever the printer prints can be read.
static StringMap<unsigned> readMnemonics(const MCContext &Context,
                                         const MCInstrInfo &MII) {
  StackVMInstPrinter Printer(*Context.getAsmInfo(), MII,
                             *Context.getRegisterInfo());
  StringMap<unsigned> Opcodes;
  MCInst MI;
  for (unsigned Opcode : seq(MII.getNumOpcodes())) {
    MI.setOpcode(Opcode);
    if (const char *Mnemonic = Printer.getMnemonic(MI).first;
        Mnemonic && !MII.get(Opcode).isPseudo())
      Opcodes.try_emplace(Mnemonic, Opcode);
  }
  return Opcodes;
}

namespace {

class StackVMAsmParser final : public MCTargetAsmParser {
public:
  StackVMAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                   const MCInstrInfo &MII, const MCTargetOptions &Options);

  ParseStatus parseDirective(AsmToken Directive) override;
  bool parseInstruction(ParseInstructionInfo &, StringRef Mnemonic, SMLoc Start,
                        OperandVector &) override;
  bool matchAndEmitInstruction(SMLoc Start, unsigned &, OperandVector &,
                               MCStreamer &Out, uint64_t &, bool) override;
  void doBeforeLabelEmit(MCSymbol *Symbol, SMLoc Start) override;
  void onEndOfFile() override { finishBody(); }

  // The machine has no registers.
  bool parseRegister(MCRegister &, SMLoc &, SMLoc &) override { return true; }
  ParseStatus tryParseRegister(MCRegister &, SMLoc &, SMLoc &) override {
    return ParseStatus::NoMatch;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  StackVMTargetStreamer &streamer() { return streamerOf(getParser()); }
  void beginBody(ArrayRef<wasm::ValType> Locals);
  void finishBody();
  bool parseLocals(SMLoc Start);

  /// The last label in code, until the function that it may name has a body.
  const MCSymbolWasm *Label = nullptr;
  std::optional<Validator> Body;
  bool IsInline = false;
  MCInst Parsed;
  /// Of the last label or instruction.
  SMLoc Position;
};

} // namespace

StackVMAsmParser::StackVMAsmParser(const MCSubtargetInfo &STI,
                                   MCAsmParser &Parser, const MCInstrInfo &MII,
                                   const MCTargetOptions &Options)
    : MCTargetAsmParser(Options, STI, MII) {
  for (auto [Name, Generic] : {std::pair(".int8", ".byte"),
                               {".int16", ".2byte"},
                               {".int32", ".4byte"},
                               {".int64", ".8byte"}})
    Parser.addAliasForDirective(Name, Generic);

  // The object writer looks for it wherever a function's address is taken.
  auto &Table = static_cast<MCSymbolWasm &>(
      *Parser.getContext().getOrCreateSymbol(FunctionTableName));
  if (!Table.isTable()) {
    Table.setFunctionTable(STI.getTargetTriple().isArch64Bit());
    if (!STI.hasFeature(FeatureCallIndirectOverlong) &&
        !STI.hasFeature(FeatureReferenceTypes))
      Table.setOmitFromLinkingSection();
  }

  const StackVMTargetStreamer &Out = streamerOf(Parser);
  IsInline = Out.function();
  if (IsInline)
    Body.emplace(MII, STI, *Out.function(), Out.locals(),
                 Validator::InlineStatement);
}

void StackVMAsmParser::beginBody(ArrayRef<wasm::ValType> Locals) {
  streamer().beginBody(*std::exchange(Label, nullptr), Locals);
  Body.emplace(MII, getSTI(), *streamer().function(), streamer().locals(),
               Validator::WholeFunction);
}

void StackVMAsmParser::finishBody() {
  if (Label && Label->isFunction())
    Error(Position, "the function has no end");
  else if (Body)
    if (std::string Problem = Body->finish(); !Problem.empty())
      Error(Position, Problem);
  Body.reset();
  if (!IsInline)
    streamer().endBody();
}

/// The object format has one function to a section, so each gets its own.
void StackVMAsmParser::doBeforeLabelEmit(MCSymbol *Symbol, SMLoc Start) {
  auto *Current =
      static_cast<MCSectionWasm *>(getStreamer().getCurrentSectionOnly());
  if (!Current || !Current->isText() || Symbol->isTemporary())
    return;
  auto &Named = static_cast<MCSymbolWasm &>(*Symbol);
  if (IsInline || Named.getType() == wasm::WASM_SYMBOL_TYPE_DATA) {
    Error(Start, "only a function's start can have a symbol in code; begin "
                 "the label with .L, or change the section");
    return;
  }
  finishBody();
  Label = &Named;
  Position = Start;

  const MCSymbolWasm *Group = Current->getGroup();
  if (Group)
    Named.setComdat(true);
  MCSectionWasm *Own = getContext().getWasmSection(
      ".text." + Named.getName(), SectionKind::getText(), /*Flags=*/0, Group,
      MCSection::NonUniqueID);
  getStreamer().switchSection(Own);
  if (getContext().getGenDwarfForAssembly())
    getContext().addGenDwarfSection(Own);
}

bool StackVMAsmParser::parseLocals(SMLoc Start) {
  if (!Label || !Label->isFunction() || !Label->getSignature())
    return Error(Start, ".local must follow a function's label and .functype");
  SmallVector<wasm::ValType, 8> Locals;
  bool HasFailed = parseTypes(getParser(), Locals) || parseEOL();
  beginBody(Locals);
  return HasFailed;
}

ParseStatus StackVMAsmParser::parseDirective(AsmToken Directive) {
  if (Directive.getString() == ".local")
    return parseLocals(Directive.getLoc());
  if (!isDeclaration(Directive.getString()))
    return ParseStatus::NoMatch;
  return parseDeclaration(getParser(), Directive.getString());
}

bool StackVMAsmParser::parseInstruction(ParseInstructionInfo &,
                                        StringRef Mnemonic, SMLoc Start,
                                        OperandVector &) {
  static const StringMap<unsigned> Opcodes = readMnemonics(getContext(), MII);
  auto Opcode = Opcodes.find(Mnemonic);
  if (Opcode == Opcodes.end())
    return Error(Start, "unknown instruction '" + Mnemonic + "'");
  Parsed = MCInst();
  Parsed.setOpcode(Opcode->second);
  Parsed.setLoc(Start);
  return parseImmediates(getParser(), MII, Mnemonic, Parsed) || parseEOL();
}

bool StackVMAsmParser::matchAndEmitInstruction(SMLoc Start, unsigned &,
                                               OperandVector &, MCStreamer &Out,
                                               uint64_t &, bool) {
  if (Label && Label->isFunction() && Label->getSignature())
    beginBody({});
  if (!Body)
    return Error(Start, "an instruction must follow a function's label and "
                        ".functype");
  Position = Start;
  std::string Problem = Body->step(Parsed);
  if (Problem.empty())
    Out.emitInstruction(Parsed, getSTI());
  if (Body->constructs().empty())
    finishBody();
  return !Problem.empty() && Error(Start, Problem);
}

void StackVM::registerAsmParser(Target &T) {
  RegisterMCAsmParser<StackVMAsmParser> Registration(T);
}
