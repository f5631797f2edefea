/// \file
/// Reads an instruction's immediates, by its format: the inverse of the
/// InstPrinter.

#include "AsmParser/AsmParser.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/TypeNames.h"
#include "MCTargetDesc/Validator.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include <variant>

using namespace llvm;
using namespace llvm::StackVM;

constexpr unsigned VectorBytes = 16;
constexpr uint8_t AtomicPrefix = 0xfe;

namespace {

class ImmediateParser {
public:
  ImmediateParser(MCAsmParser &Parser, const MCInstrDesc &Desc,
                  StringRef Mnemonic, MCInst &MI)
      : Parser(Parser), Context(Parser.getContext()), Desc(Desc), Code(Desc),
        Mnemonic(Mnemonic), MI(MI) {}

  bool run();

private:
  const AsmToken &token() const { return Parser.getTok(); }
  bool take(AsmToken::TokenKind Kind) {
    return Parser.parseOptionalToken(Kind);
  }
  bool takeWord(StringRef Word);
  unsigned numImmediates() const;
  bool list(unsigned Count, function_ref<bool()> ParseOne);

  bool number(int64_t Max);
  bool symbol();
  bool value(int64_t Min, int64_t Max);
  bool real(APFloat &Value);
  bool floatConstant(const fltSemantics &Semantics);
  bool vectorConstant();
  bool index();
  bool lane();
  bool memoryAccess();
  bool signature();
  bool indirectCall();
  bool blockType();
  bool branchTable();
  bool catchClause();

  MCAsmParser &Parser;
  MCContext &Context;
  const MCInstrDesc &Desc;
  Encoding Code;
  StringRef Mnemonic;
  MCInst &MI;
};

} // namespace

bool ImmediateParser::takeWord(StringRef Word) {
  return token().getString().equals_insensitive(Word) &&
         take(AsmToken::Identifier);
}

unsigned ImmediateParser::numImmediates() const {
  return count_if(seq<unsigned>(Desc.getNumOperands()),
                  [&](unsigned I) { return isImmediate(Desc, I); });
}

bool ImmediateParser::list(unsigned Count, function_ref<bool()> ParseOne) {
  for (unsigned I = 0; I != Count; ++I)
    if ((I && Parser.parseComma()) || ParseOne())
      return true;
  return false;
}

bool ImmediateParser::number(int64_t Max) {
  int64_t Value = 0;
  if (parseNumber(Parser, Value, 0, Max))
    return true;
  MI.addOperand(MCOperand::createImm(Value));
  return false;
}

/// A number, or a symbol plus a number.
bool ImmediateParser::value(int64_t Min, int64_t Max) {
  SMLoc Start = token().getLoc();
  const MCExpr *Expression = nullptr;
  if (Parser.parseExpression(Expression))
    return true;
  if (int64_t Value = 0; Expression->evaluateAsAbsolute(Value)) {
    MI.addOperand(MCOperand::createImm(Value));
    return Parser.check(Value < Min || Value > Max, Start,
                        "expected a number from " + Twine(Min) + " to " +
                            Twine(Max));
  }
  MI.addOperand(MCOperand::createExpr(Expression));
  if (const MCSymbolWasm *Symbol = symbolIn(MI.getOperand(MI.size() - 1)))
    askCompiler(Parser, *Symbol);
  return false;
}

bool ImmediateParser::symbol() {
  SMLoc Start = token().getLoc();
  return value(INT64_MIN, INT64_MAX) ||
         Parser.check(!symbolIn(MI.getOperand(MI.size() - 1)), Start,
                      "expected a symbol");
}

/// Reads `-1.5`, `0x1p3`, `infinity` or `nan:0x1` in the format of \p Value.
bool ImmediateParser::real(APFloat &Value) {
  const fltSemantics &Semantics = Value.getSemantics();
  bool IsNegative = take(AsmToken::Minus);
  if (takeWord("infinity") || takeWord("inf")) {
    Value = APFloat::getInf(Semantics);
  } else if (takeWord("nan")) {
    unsigned Width = APFloat::semanticsPrecision(Semantics) - 1;
    int64_t Payload = int64_t{1} << (Width - 1);
    if (take(AsmToken::Colon) &&
        parseNumber(Parser, Payload, 1, (2 * Payload) - 1))
      return true;
    Value = APFloat(Semantics, APFloat::getInf(Semantics).bitcastToAPInt() |
                                   static_cast<uint64_t>(Payload));
  } else if (token().is(AsmToken::Integer) || token().is(AsmToken::BigNum)) {
    Value.convertFromAPInt(token().getAPIntVal(), /*IsSigned=*/false,
                           APFloat::rmNearestTiesToEven);
    Parser.Lex();
  } else if (token().isNot(AsmToken::Real) ||
             errorToBool(Value
                             .convertFromString(token().getString(),
                                                APFloat::rmNearestTiesToEven)
                             .takeError())) {
    return Parser.TokError("expected a floating-point number");
  } else {
    Parser.Lex();
  }
  if (IsNegative)
    Value.changeSign();
  return false;
}

bool ImmediateParser::floatConstant(const fltSemantics &Semantics) {
  APFloat Value(Semantics);
  if (real(Value))
    return true;
  uint64_t Bits = Value.bitcastToAPInt().getZExtValue();
  MI.addOperand(Code.format() == Format::F32Constant
                    ? MCOperand::createSFPImm(Bits)
                    : MCOperand::createDFPImm(Bits));
  return false;
}

/// The number of lanes says how wide they are.
bool ImmediateParser::vectorConstant() {
  SMLoc Start = token().getLoc();
  SmallVector<std::variant<int64_t, double>, VectorBytes> Lanes;
  for (bool HasMore = true; HasMore; HasMore = take(AsmToken::Comma)) {
    AsmToken First =
        token().is(AsmToken::Minus) ? Parser.getLexer().peekTok() : token();
    bool IsReal = First.is(AsmToken::Real) ||
                  is_contained<StringRef>({"nan", "inf", "infinity"},
                                          First.getString().lower());
    APFloat Real(0.0);
    int64_t Integer = 0;
    if (IsReal ? real(Real) : Parser.parseAbsoluteExpression(Integer))
      return true;
    if (IsReal)
      Lanes.emplace_back(Real.convertToDouble());
    else
      Lanes.emplace_back(Integer);
  }
  if (!is_contained({2U, 4U, 8U, 16U}, Lanes.size()))
    return Parser.Error(Start, "expected 2, 4, 8 or 16 lanes");

  unsigned Width = 8 * VectorBytes / Lanes.size();
  APInt Bits(8 * VectorBytes, 0);
  for (auto [I, Lane] : enumerate(Lanes)) {
    const double *Real = std::get_if<double>(&Lane);
    const int64_t *Integer = std::get_if<int64_t>(&Lane);
    if (Real ? Width < 32
             : !isIntN(Width, *Integer) && !isUIntN(Width, *Integer))
      return Parser.Error(Start, "lane " + Twine(I) + " is not an integer of " +
                                     Twine(Width) + " bits");
    uint64_t Own = !Real ? *Integer
                   : Width == 64
                       ? bit_cast<uint64_t>(*Real)
                       : bit_cast<uint32_t>(static_cast<float>(*Real));
    Bits.insertBits(Own, I * Width, Width);
  }
  for (unsigned Low : {0, 64})
    MI.addOperand(
        MCOperand::createImm(Bits.extractBits(64, Low).getSExtValue()));
  return false;
}

/// Locals, depths, segments and memories have numbers, and all else symbols.
bool ImmediateParser::index() {
  if (is_contained({MEMORY_INIT, DATA_DROP}, Desc.getOpcode()) &&
      MI.size() == 0)
    return number(UINT32_MAX);
  if (SMLoc Start = token().getLoc(); Mnemonic.starts_with("memory."))
    return number(UINT32_MAX) ||
           Parser.check(MI.getOperand(MI.size() - 1).getImm() != 0, Start,
                        "an object has only memory 0");
  bool IsNumbered = Desc.isBranch() || Desc.getOpcode() == RETHROW ||
                    Desc.getOpcode() == DELEGATE ||
                    Mnemonic.starts_with("local.");
  return IsNumbered ? number(UINT32_MAX) : symbol();
}

bool ImmediateParser::lane() {
  // `i16x8.extract_lane` has 8 lanes to choose from, and a shuffle two vectors.
  int64_t NumLanes = VectorBytes;
  Mnemonic.split('x').second.split('.').first.getAsInteger(10, NumLanes);
  return number((numImmediates() == 1 ? NumLanes : 2 * NumLanes) - 1);
}

bool ImmediateParser::memoryAccess() {
  int64_t Natural = Code.log2AccessSize(), Align = Natural;
  bool IsWide = Context.getTargetTriple().isArch64Bit();
  if (value(IsWide ? INT64_MIN : 0, IsWide ? INT64_MAX : UINT32_MAX))
    return true;
  if (take(AsmToken::Colon)) {
    if (!takeWord("p2align") || !take(AsmToken::Equal))
      return Parser.TokError("expected 'p2align='");
    if (parseNumber(Parser, Align, Code.prefix() == AtomicPrefix ? Natural : 0,
                    Natural))
      return true;
  }
  MI.insert(MI.begin(), MCOperand::createImm(Align));
  return numImmediates() > AccessLane &&
         (Parser.parseComma() || number((VectorBytes >> Natural) - 1));
}

/// A symbol stands for the type, whose index only the linker knows.
bool ImmediateParser::signature() {
  wasm::WasmSignature *Type = Context.createWasmSignature();
  auto *Symbol = static_cast<MCSymbolWasm *>(Context.createTempSymbol("type"));
  Symbol->setType(wasm::WASM_SYMBOL_TYPE_FUNCTION);
  Symbol->setSignature(Type);
  MI.insert(MI.begin(), MCOperand::createExpr(MCSymbolRefExpr::create(
                            Symbol, SpecTypeIndex, Context)));
  return parseSignature(Parser, *Type);
}

bool ImmediateParser::indirectCall() {
  if (token().isNot(AsmToken::LParen))
    return symbol() || Parser.parseComma() || signature();
  auto *Table =
      static_cast<MCSymbolWasm *>(Context.lookupSymbol(FunctionTableName));
  if (Table->omitFromLinkingSection()) {
    // Without a relocation, nothing else would tell the linker of its use.
    Parser.getStreamer().emitSymbolAttribute(Table, MCSA_NoDeadStrip);
    MI.addOperand(MCOperand::createImm(0));
  } else {
    MI.addOperand(
        MCOperand::createExpr(MCSymbolRefExpr::create(Table, Context)));
  }
  return signature();
}

bool ImmediateParser::blockType() {
  if (token().is(AsmToken::LParen) &&
      !Parser.getLexer().peekTok().getString().starts_with("catch"))
    return signature();
  auto Result = static_cast<wasm::ValType>(wasm::WASM_TYPE_NORESULT);
  if (!takeWord("void") && token().is(AsmToken::Identifier) &&
      parseType(Parser, Result))
    return true;
  MI.addOperand(MCOperand::createImm(static_cast<int64_t>(Result)));
  return false;
}

bool ImmediateParser::branchTable() {
  if (Parser.parseToken(AsmToken::LCurly, "expected '{'"))
    return true;
  for (bool HasMore = true; HasMore; HasMore = take(AsmToken::Comma))
    if (number(UINT32_MAX))
      return true;
  return Parser.parseToken(AsmToken::RCurly, "expected '}'");
}

/// Reads what follows the opening parenthesis.
bool ImmediateParser::catchClause() {
  const StringLiteral *Name = find(CatchKindNames, token().getString());
  if (Name == std::end(CatchKindNames))
    return Parser.TokError(
        "expected catch, catch_ref, catch_all or catch_all_ref");
  Parser.Lex();
  int64_t Kind = Name - CatchKindNames;
  MI.addOperand(MCOperand::createImm(Kind));
  return (CatchClause::hasTag(Kind) && symbol()) || number(UINT32_MAX) ||
         Parser.parseRParen();
}

bool ImmediateParser::run() {
  switch (Code.format()) {
  case Format::NoImmediates:
  case Format::ZeroByte:
    return false;
  case Format::Indices:
    return list(Desc.isCall() ? 1 : numImmediates(), [&] { return index(); });
  case Format::Bytes:
    return list(numImmediates(), [&] { return lane(); });
  case Format::I32Constant:
    return value(INT32_MIN, UINT32_MAX);
  case Format::I64Constant:
    return value(INT64_MIN, INT64_MAX);
  case Format::F32Constant:
    return floatConstant(APFloat::IEEEsingle());
  case Format::F64Constant:
    return floatConstant(APFloat::IEEEdouble());
  case Format::V128Constant:
    return vectorConstant();
  case Format::MemoryAccess:
    return memoryAccess();
  case Format::IndirectCall:
    return indirectCall();
  case Format::TypeIndex:
    return signature();
  case Format::BlockType:
    return blockType();
  case Format::BranchTable:
    return branchTable();
  case Format::CatchList:
    break;
  }
  bool HasFailed = blockType();
  while (!HasFailed && take(AsmToken::LParen))
    HasFailed = catchClause();
  return HasFailed;
}

bool StackVM::parseImmediates(MCAsmParser &Parser, const MCInstrInfo &MII,
                              StringRef Mnemonic, MCInst &MI) {
  return ImmediateParser(Parser, MII.get(MI.getOpcode()), Mnemonic, MI).run();
}
