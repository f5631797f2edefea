/// \file
/// Reads types, and the directives that give symbols their types and values.

#include "AsmParser/AsmParser.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "MCTargetDesc/TypeNames.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::wasm;

bool StackVM::parseNumber(MCAsmParser &Parser, int64_t &Value, int64_t Min,
                          int64_t Max) {
  SMLoc Start = Parser.getTok().getLoc();
  return Parser.parseAbsoluteExpression(Value) ||
         Parser.check(Value < Min || Value > Max, Start,
                      "expected a number from " + Twine(Min) + " to " +
                          Twine(Max));
}

bool StackVM::parseType(MCAsmParser &Parser, ValType &Type) {
  std::optional<ValType> Named = typeNamed(Parser.getTok().getString());
  if (!Named)
    return Parser.TokError("expected a type, such as i32");
  Type = *Named;
  Parser.Lex();
  return false;
}

bool StackVM::parseTypes(MCAsmParser &Parser, SmallVectorImpl<ValType> &Types) {
  for (bool HasMore = Parser.getTok().is(AsmToken::Identifier); HasMore;
       HasMore = Parser.parseOptionalToken(AsmToken::Comma))
    if (parseType(Parser, Types.emplace_back()))
      return true;
  return false;
}

bool StackVM::parseSignature(MCAsmParser &Parser, WasmSignature &Signature) {
  auto ParseList = [&](SmallVectorImpl<ValType> &Types) {
    return Parser.parseToken(AsmToken::LParen, "expected '('") ||
           parseTypes(Parser, Types) || Parser.parseRParen();
  };
  return ParseList(Signature.Params) ||
         Parser.parseToken(AsmToken::MinusGreater, "expected '->'") ||
         ParseList(Signature.Returns);
}

/// Code may have been validated by the type that \p Symbol had.
static bool refuseNewType(MCAsmParser &Parser, SMLoc Start,
                          const MCSymbol &Symbol, StringRef Old) {
  return Parser.Error(Start,
                      "'" + Symbol.getName() + "' already has the type " + Old);
}

static bool setSignature(MCAsmParser &Parser, SMLoc Start, MCSymbolWasm &Symbol,
                         const WasmSignature &Type) {
  if (const WasmSignature *Old = Symbol.getSignature(); Old && *Old != Type) {
    std::string Text;
    raw_string_ostream OS(Text);
    printSignature(OS, *Old);
    return refuseNewType(Parser, Start, Symbol, Text);
  }
  WasmSignature *Owned = Parser.getContext().createWasmSignature();
  *Owned = Type;
  Symbol.setSignature(Owned);
  return false;
}

static bool parseFunction(MCAsmParser &Parser, MCSymbolWasm &Symbol) {
  SMLoc Start = Parser.getTok().getLoc();
  WasmSignature Type;
  return parseSignature(Parser, Type) ||
         setSignature(Parser, Start, Symbol, Type);
}

static bool parseTag(MCAsmParser &Parser, MCSymbolWasm &Symbol) {
  SMLoc Start = Parser.getTok().getLoc();
  WasmSignature Type;
  return parseTypes(Parser, Type.Params) ||
         setSignature(Parser, Start, Symbol, Type);
}

/// Reads `, i32`, which must agree with the \p Old type of \p Symbol, if any.
static bool parseContent(MCAsmParser &Parser, const MCSymbol &Symbol,
                         std::optional<ValType> Old, ValType &Type) {
  if (Parser.parseComma())
    return true;
  SMLoc Start = Parser.getTok().getLoc();
  return parseType(Parser, Type) ||
         (Old && Old != Type &&
          refuseNewType(Parser, Start, Symbol, typeName(*Old)));
}

static bool parseGlobal(MCAsmParser &Parser, MCSymbolWasm &Symbol) {
  ValType Type = ValType::I32;
  std::optional<ValType> Old;
  if (Symbol.isGlobal())
    Old = static_cast<ValType>(Symbol.getGlobalType().Type);
  if (parseContent(Parser, Symbol, Old, Type))
    return true;
  bool IsImmutable = Parser.parseOptionalToken(AsmToken::Comma);
  if (IsImmutable && Parser.getTok().getString() != "immutable")
    return Parser.TokError("expected 'immutable'");
  if (IsImmutable)
    Parser.Lex();
  Symbol.setGlobalType({static_cast<uint8_t>(Type), !IsImmutable});
  return false;
}

static bool parseTable(MCAsmParser &Parser, MCSymbolWasm &Symbol) {
  WasmTableType Type{ValType::FUNCREF, {}};
  int64_t Minimum = 0, Maximum = 0;
  std::optional<ValType> Old;
  if (Symbol.hasTableType())
    Old = Symbol.getTableType().ElemType;
  SMLoc Start = Parser.getLexer().peekTok().getLoc();
  if (parseContent(Parser, Symbol, Old, Type.ElemType) ||
      Parser.check(
          !is_contained({ValType::FUNCREF, ValType::EXTERNREF, ValType::EXNREF},
                        Type.ElemType),
          Start, "a table holds funcref, externref or exnref") ||
      (Parser.parseOptionalToken(AsmToken::Comma) &&
       parseNumber(Parser, Minimum, 0, UINT32_MAX)))
    return true;
  if (Parser.parseOptionalToken(AsmToken::Comma)) {
    if (parseNumber(Parser, Maximum, Minimum, UINT32_MAX))
      return true;
    Type.Limits.Flags |= WASM_LIMITS_FLAG_HAS_MAX;
  }
  if (Parser.getContext().getTargetTriple().isArch64Bit())
    Type.Limits.Flags |= WASM_LIMITS_FLAG_IS_64;
  Type.Limits.Minimum = Minimum;
  Type.Limits.Maximum = Maximum;
  Symbol.setTableType(Type);
  return false;
}

template <void (MCSymbolWasm::*Set)(StringRef)>
static bool parseName(MCAsmParser &Parser, MCSymbolWasm &Symbol) {
  if (Parser.parseComma())
    return true;
  std::string Name;
  if (Parser.getTok().is(AsmToken::String)) {
    if (Parser.parseEscapedString(Name))
      return true;
  } else if (StringRef Word; !Parser.parseIdentifier(Word)) {
    Name = Word;
  } else {
    return Parser.TokError("expected a name");
  }
  (Symbol.*Set)(Parser.getContext().allocateString(Name));
  return false;
}

namespace {

struct Declaration {
  StringLiteral Directive;
  bool (*Parse)(MCAsmParser &, MCSymbolWasm &);
  /// What it makes of the symbol, unless it only names it.
  std::optional<WasmSymbolType> Kind;
};

constexpr Declaration Declarations[] = {
    {".functype", parseFunction, WASM_SYMBOL_TYPE_FUNCTION},
    {".tagtype", parseTag, WASM_SYMBOL_TYPE_TAG},
    {".globaltype", parseGlobal, WASM_SYMBOL_TYPE_GLOBAL},
    {".tabletype", parseTable, WASM_SYMBOL_TYPE_TABLE},
    {".import_module", parseName<&MCSymbolWasm::setImportModule>, {}},
    {".import_name", parseName<&MCSymbolWasm::setImportName>, {}},
    {".export_name", parseName<&MCSymbolWasm::setExportName>, {}},
};

} // namespace

static const Declaration *lookUp(StringRef Directive) {
  return find_if(Declarations, [&](const Declaration &D) {
    return D.Directive == Directive;
  });
}

bool StackVM::isDeclaration(StringRef Directive) {
  return lookUp(Directive) != std::end(Declarations);
}

bool StackVM::parseDeclaration(MCAsmParser &Parser, StringRef Directive) {
  const Declaration &D = *lookUp(Directive);
  SMLoc Start = Parser.getTok().getLoc();
  MCSymbol *Named = nullptr;
  if (Parser.parseSymbol(Named))
    return Parser.Error(Start, "expected a symbol");
  auto *Symbol = static_cast<MCSymbolWasm *>(Named);
  if (D.Kind)
    askCompiler(Parser, *Symbol);
  if (D.Kind && Symbol->getType() && Symbol->getType() != D.Kind)
    return Parser.Error(Start, "'" + Symbol->getName() +
                                   "' is already another kind of symbol");
  if (D.Parse(Parser, *Symbol) || Parser.parseEOL())
    return true;
  if (Symbol->isUndefined())
    streamerOf(Parser).notePlace(*Symbol);
  if (D.Kind) {
    Symbol->setType(*D.Kind);
    streamerOf(Parser).emitType(*Symbol);
  } else {
    streamerOf(Parser).emitExternalNames(*Symbol);
  }
  return false;
}

/// Each use so far has taken the old value, so the symbol can change in place.
ParseStatus StackVM::parseNewValue(MCAsmParser &Parser) {
  MCContext &Context = Parser.getContext();
  // In text, a type stated after the assignment would open a function.
  if (auto &Declare = streamerOf(Parser).Declare)
    Declare(Parser.getTok().getString());
  MCSymbol *Symbol = Context.lookupSymbol(Parser.getTok().getString());
  if (!Symbol || !Symbol->isVariable() ||
      !isa<MCConstantExpr>(Symbol->getVariableValue()))
    return ParseStatus::NoMatch;
  Parser.Lex();
  int64_t Value = 0;
  if (Parser.parseComma() || Parser.parseAbsoluteExpression(Value) ||
      Parser.parseEOL())
    return ParseStatus::Failure;
  Symbol->setVariableValue(MCConstantExpr::create(Value, Context));
  return ParseStatus::Success;
}

/// It would make a global without a type, and `.globaltype` says all it does.
ParseStatus StackVM::parseGlobalKind(MCAsmParser &Parser) {
  std::array<AsmToken, 3> Next; // `,`, `@` and the kind.
  if (Parser.getLexer().peekTokens(Next) != Next.size() ||
      Next[1].isNot(AsmToken::At) || Next[2].getString() != "global")
    return ParseStatus::NoMatch;
  Parser.eatToEndOfStatement();
  return ParseStatus::Success;
}
