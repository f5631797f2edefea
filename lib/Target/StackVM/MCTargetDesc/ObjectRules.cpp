#include "MCTargetDesc/ObjectRules.h"
#include "MCTargetDesc/Encoding.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCSectionWasm.h"
#include "llvm/MC/MCSymbolWasm.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::StackVM;

static std::string blame(const MCSymbol &Symbol, const Twine &Cause) {
  return ("'" + Symbol.getName() + "' " + Cause).str();
}

/// Whether \p Symbol is a global, a table or a tag.
static bool isIndexOnly(const MCSymbolWasm &Symbol) {
  return Symbol.isGlobal() || Symbol.isTable() || Symbol.isTag();
}

/// For a label whose address is needed.
static std::string checkData(const MCAssembler &Asm,
                             const MCSymbolWasm &Symbol) {
  const auto &Home = static_cast<const MCSectionWasm &>(Symbol.getSection());
  if (Home.isText())
    return blame(Symbol, "is in code, where only a function has an address; "
                         "give it a .functype, or a data section");
  if (!Home.isWasmData())
    return blame(Symbol, "is in a custom section, which is not in memory");
  if (!Symbol.getSize())
    return blame(Symbol, "needs a .size");
  if (int64_t Size = 0; !Symbol.getSize()->evaluateKnownAbsolute(Size, Asm))
    return blame(Symbol, "has a .size that is not a constant");
  return {};
}

static std::string checkAlias(const MCAssembler &Asm,
                              const MCSymbolWasm &Alias) {
  MCValue Value;
  if (!Alias.getVariableValue()->evaluateAsValue(Value, Asm) ||
      Value.getSubSym())
    return blame(Alias, "must be a constant, or a symbol plus a constant");
  const auto *Base = static_cast<const MCSymbolWasm *>(Value.getAddSym());
  if (!Base)
    return Alias.isExternal() || !Alias.isData()
               ? blame(Alias, "is a constant, which cannot be global or typed")
               : "";
  if (Base->isUndefined())
    return blame(*Base, "must be defined here to have a second name");
  if (isIndexOnly(*Base))
    return blame(*Base, "cannot have a second name, as functions and data can");
  if (!Alias.isData() && Alias.getType() != Base->getType())
    return blame(Alias, "is already another kind of symbol");
  if (Alias.getSignature() && Base->getSignature() &&
      *Alias.getSignature() != *Base->getSignature())
    return blame(Alias, "has another type than '" + Base->getName() + "'");
  return Base->isData() && Base->isTemporary() ? checkData(Asm, *Base) : "";
}

std::string StackVM::checkSymbol(const MCAssembler &Asm,
                                 const MCSymbolWasm &Symbol) {
  if (Symbol.isVariable())
    return checkAlias(Asm, Symbol);
  if (Symbol.isUndefined())
    return Symbol.isWeak() && isIndexOnly(Symbol)
               ? blame(Symbol, "must be defined here to be weak")
               : "";
  if (Symbol.isFunction() && (Asm.getSymbolOffset(Symbol) != 0 ||
                              !Symbol.getSection().hasInstructions()))
    return blame(Symbol, "is a function, but no body starts at its label");
  // A private label enters the object only if something refers to it.
  return Symbol.isData() && !Symbol.isTemporary() ? checkData(Asm, Symbol) : "";
}

static std::string checkSpecifier(const MCSymbolWasm &Symbol, unsigned Spec) {
  if (is_contained({SpecTableBase, SpecFunctionIndex}, Spec) &&
      !Symbol.isFunction())
    return blame(Symbol, "must be a function for this relocation");
  if (is_contained({SpecMemoryBase, SpecTLSBase, SpecGOTTLS}, Spec) &&
      !Symbol.isData())
    return blame(Symbol, "must be data for this relocation");
  return {};
}

std::string StackVM::checkReference(const MCAssembler &Asm,
                                    const MCFixup &Fixup, const MCValue &Target,
                                    const MCSectionWasm &Place) {
  const auto *Named = static_cast<const MCSymbolWasm *>(Target.getAddSym());
  if (!Named)
    return "a symbol cannot be subtracted from a constant";
  const MCSymbolWasm &Symbol = *Named;
  MCFixupKind Kind = Fixup.getKind();
  unsigned Spec = Target.getSpecifier();
  bool IsWord = Kind < FirstTargetFixupKind;

  if (Kind == FK_Data_1 || Kind == FK_Data_2)
    return blame(Symbol, "needs an .int32 or an .int64");
  if (IsWord && Spec != SpecNone && Spec != SpecFunctionIndex)
    return blame(Symbol, "can have this relocation only in an instruction");
  if (Place.getName().starts_with(".init_array") && !Symbol.isFunction())
    return blame(Symbol, "must be a function to be in .init_array");
  if (Symbol.isFunction() && Place.isWasmData() &&
      (Target.getConstant() != 0 || Target.getSubSym()))
    return blame(Symbol, "is a function, whose address takes no offset in "
                         "data; add that when the program runs");
  // A word can hold a global's index, which is how DWARF names one.
  if (isIndexOnly(Symbol) && Spec == SpecNone &&
      (IsWord ? !Symbol.isGlobal() : Kind != FixupUnsigned32))
    return blame(Symbol, "is a global, table or tag, which has no address");
  if (std::string Problem = checkSpecifier(Symbol, Spec); !Problem.empty())
    return Problem;

  if (!Symbol.isData() || Symbol.isVariable() || !Symbol.isInSection())
    return {};
  // A custom section can also hold offsets into code and into custom sections.
  bool IsOffset =
      Place.isMetadata() &&
      !static_cast<const MCSectionWasm &>(Symbol.getSection()).isWasmData();
  return IsOffset ? "" : checkData(Asm, Symbol);
}

bool StackVM::lacksInitialValue(const MCSymbolWasm &Symbol) {
  return Symbol.isGlobal() && Symbol.isDefined() &&
         is_contained({wasm::WASM_TYPE_V128, wasm::WASM_TYPE_FUNCREF,
                       wasm::WASM_TYPE_EXNREF},
                      Symbol.getGlobalType().Type);
}
