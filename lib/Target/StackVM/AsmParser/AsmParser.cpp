/// \file
/// Gives assembly its structure: which function an instruction belongs to, and
/// whether it may stand there. LLVM's generic parser reads labels, sections and
/// data.

#include "AsmParser/AsmParser.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/Validator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCSectionWasm.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The directives that write data, other than single bytes.
constexpr StringLiteral DataDirectives[] = {
    ".int16",   ".int32",   ".int64", ".2byte", ".4byte",  ".8byte",  ".short",
    ".int",     ".long",    ".quad",  ".octa",  ".float",  ".single", ".double",
    ".sleb128", ".uleb128", ".ascii", ".asciz", ".string", ".skip",   ".space",
    ".zero",    ".fill",    ".org",   ".incbin"};

namespace {

class StackVMAsmParser final : public MCTargetAsmParser {
public:
  StackVMAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                   const MCInstrInfo &MII, const MCTargetOptions &Options);

  ParseStatus parseDirective(AsmToken Directive) override;
  bool parseInstruction(ParseInstructionInfo &, StringRef Mnemonic, SMLoc Start,
                        OperandVector &) override;
  bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &, MCStreamer &,
                               uint64_t &, bool) override {
    return emit(Parsed);
  }
  void doBeforeLabelEmit(MCSymbol *Symbol, SMLoc Start) override;
  void onEndOfFile() override;

  // The machine has no registers.
  bool parseRegister(MCRegister &, SMLoc &, SMLoc &) override { return true; }
  ParseStatus tryParseRegister(MCRegister &, SMLoc &, SMLoc &) override {
    return ParseStatus::NoMatch;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  StackVMTargetStreamer &streamer() { return streamerOf(getParser()); }
  MCSectionWasm *section() {
    return static_cast<MCSectionWasm *>(getStreamer().getCurrentSectionOnly());
  }
  /// Whether the compiler is there to say what the module's symbols are.
  bool canValidate() { return static_cast<bool>(streamer().Declare); }
  bool isBodyDue() const {
    return Label && Label->isFunction() && Label->getSignature();
  }
  bool startsFunction(const MCSymbolWasm &Symbol);
  void beginBody(ArrayRef<wasm::ValType> Locals);
  bool enterBody(SMLoc Start);
  void finishBody();
  bool emit(const MCInst &MI);

  bool parseLocals(SMLoc Start);
  bool parseText();
  bool parseCodeByte();
  ParseStatus parseInCode(StringRef Directive, SMLoc Start);

  /// The last label in code, until the function that it may name has a body.
  const MCSymbolWasm *Label = nullptr;
  /// The section of that label, or of the function that holds inline assembly.
  MCSection *Home = nullptr;
  std::optional<Validator> Body;
  bool IsInline = false;
  /// Since the last mnemonic, there have been bytes that were not understood.
  bool IsInRawCode = false;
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
  if (!IsInline)
    return;
  Home = Parser.getStreamer().getCurrentSectionOnly();
  Body.emplace(MII, STI, *Out.function(), Out.locals(),
               Validator::InlineStatement);
}

void StackVMAsmParser::beginBody(ArrayRef<wasm::ValType> Locals) {
  streamer().beginBody(*std::exchange(Label, nullptr), Locals);
  Body.emplace(MII, getSTI(), *streamer().function(), streamer().locals(),
               Validator::WholeFunction);
}

/// Makes ready for code, which must be in a function and in its section.
bool StackVMAsmParser::enterBody(SMLoc Start) {
  if (!Body && !isBodyDue())
    return Error(Start, "an instruction must follow a function's label and "
                        ".functype");
  if (section() != Home) {
    Error(Start, "code must be in its function's section; go back with .text");
    getStreamer().switchSection(Home);
  }
  if (!Body)
    beginBody({});
  Position = Start;
  return false;
}

bool StackVMAsmParser::emit(const MCInst &MI) {
  if (enterBody(MI.getLoc()))
    return true;
  IsInRawCode = false;
  std::string Problem = Body->step(MI);
  if (Problem.empty())
    getStreamer().emitInstruction(MI, getSTI());
  else if (canValidate())
    Error(MI.getLoc(), Problem);
  if (Body->constructs().empty())
    finishBody();
  return getParser().hasPendingError();
}

void StackVMAsmParser::onEndOfFile() {
  if (IsInline)
    getStreamer().switchSection(Home);
  // Nothing follows a naked function's last statement, so that one returns.
  unsigned &Left = streamer().NakedStatements;
  if (Left == 1 && Body->stack() == ArrayRef(streamer().function()->Returns))
    emit(MCInstBuilder(RETURN).setLoc(Position));
  if (Left)
    --Left;
  finishBody();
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

/// Whether the label \p Symbol, which has just been read, names a function.
bool StackVMAsmParser::startsFunction(const MCSymbolWasm &Symbol) {
  std::array<AsmToken, 8> Buffer = {getTok()};
  size_t Count = getLexer().peekTokens(MutableArrayRef(Buffer).drop_front());
  ArrayRef<AsmToken> Next = ArrayRef(Buffer).take_front(Count + 1).drop_while(
      [](const AsmToken &Token) { return Token.is(AsmToken::EndOfStatement); });
  return Symbol.isFunction() ||
         (Next.size() > 1 && Next[0].getString() == ".functype" &&
          Next[1].getString() == Symbol.getName());
}

/// The object format has one function to a section, so each gets its own.
void StackVMAsmParser::doBeforeLabelEmit(MCSymbol *Symbol, SMLoc Start) {
  auto &Named = static_cast<MCSymbolWasm &>(*Symbol);
  MCSectionWasm *Current = section();
  if (!Current || !Current->isText() ||
      (Named.isTemporary() && !startsFunction(Named)))
    return;
  if (IsInline || Named.getType() == wasm::WASM_SYMBOL_TYPE_DATA) {
    Error(Start, "only a function's start can have a symbol in code; begin "
                 "the label with .L, or change the section");
    return;
  }
  finishBody();
  askCompiler(getParser(), Named);
  Label = &Named;
  Position = Start;

  const MCSymbolWasm *Group = Current->getGroup();
  if (Group)
    Named.setComdat(true);
  Home = getContext().getWasmSection(".text." + Named.getName(),
                                     SectionKind::getText(), /*Flags=*/0, Group,
                                     MCSection::NonUniqueID);
  getStreamer().switchSection(Home);
  if (getContext().getGenDwarfForAssembly())
    getContext().addGenDwarfSection(Home);
}

bool StackVMAsmParser::parseLocals(SMLoc Start) {
  if (!isBodyDue() || section() != Home)
    return Error(Start, ".local must follow a function's label and .functype");
  SmallVector<wasm::ValType, 8> Locals;
  bool HasFailed = parseTypes(getParser(), Locals) || parseEOL();
  beginBody(Locals);
  return HasFailed;
}

/// LLVM's parser ignores `.text`. Here it leads back to the open function.
bool StackVMAsmParser::parseText() {
  if (Body || isBodyDue())
    getStreamer().switchSection(Home);
  else if (!section()->isText())
    getStreamer().switchSection(
        getContext().getObjectFileInfo()->getTextSection());
  return parseEOL();
}

/// A byte that is a whole instruction is validated as that instruction. One
/// that begins a longer one is taken on trust, and so is the data after it.
bool StackVMAsmParser::parseCodeByte() {
  SMLoc Start = getTok().getLoc();
  int64_t Byte = 0;
  if (parseNumber(getParser(), Byte, INT8_MIN, UINT8_MAX) || enterBody(Start))
    return true;
  if (!IsInRawCode) {
    auto Opcodes = opcodesStartingWith(Byte, getContext(), MII);
    // The specification reserves this one. Engines may know the others.
    if (static_cast<uint8_t>(Byte) == UINT8_MAX)
      return Error(Start, "no instruction begins with this byte");
    if (Opcodes.size() == 1)
      if (Encoding Code(MII.get(Opcodes.front()));
          !Code.prefix() && Code.format() == Format::NoImmediates)
        return emit(MCInstBuilder(Opcodes.front()).setLoc(Start));
    IsInRawCode = true;
    if (canValidate() &&
        Warning(Start, "this instruction is not validated; write its mnemonic"))
      return true;
  }
  getStreamer().emitIntValue(Byte, 1);
  return false;
}

/// Whatever is written to a function's section becomes part of its body.
ParseStatus StackVMAsmParser::parseInCode(StringRef Directive, SMLoc Start) {
  bool IsByte = Directive == ".int8" || Directive == ".byte";
  if (IsByte && (Body || isBodyDue()))
    return parseMany([&] { return parseCodeByte(); });
  if (IsByte || (is_contained(DataDirectives, Directive) && !IsInRawCode))
    return Error(Start, "data cannot be in code; put it in a data section");
  // Code has no addresses to align.
  if (!is_contained({".align", ".balign", ".p2align"}, Directive))
    return ParseStatus::NoMatch;
  getParser().eatToEndOfStatement();
  return ParseStatus::Success;
}

ParseStatus StackVMAsmParser::parseDirective(AsmToken Directive) {
  StringRef Name = Directive.getString();
  SMLoc Start = Directive.getLoc();
  if (isDeclaration(Name))
    return parseDeclaration(getParser(), Name);
  if (Name == ".local")
    return parseLocals(Start);
  if (Name == ".text")
    return parseText();
  if (Name == ".set" || Name == ".equ")
    return parseNewValue(getParser());
  if (Name == ".type")
    return parseGlobalKind(getParser());
  if (Name == ".cfi_startproc")
    return Error(Start, "WebAssembly has no call frame information; remove the "
                        ".cfi directives");
  if (section() == Home && (!Label || Label->isFunction()))
    return parseInCode(Name, Start);
  return ParseStatus::NoMatch;
}

bool StackVMAsmParser::parseInstruction(ParseInstructionInfo &,
                                        StringRef Mnemonic, SMLoc Start,
                                        OperandVector &) {
  const StringMap<unsigned> &Opcodes = mnemonics(getContext(), MII);
  auto Opcode = Opcodes.find(Mnemonic);
  if (Opcode == Opcodes.end())
    return Error(Start, "unknown instruction '" + Mnemonic + "'");
  Parsed = MCInst();
  Parsed.setOpcode(Opcode->second);
  Parsed.setLoc(Start);
  return parseImmediates(getParser(), MII, Mnemonic, Parsed) || parseEOL();
}

void StackVM::registerAsmParser(Target &T) {
  RegisterMCAsmParser<StackVMAsmParser> Registration(T);
}
