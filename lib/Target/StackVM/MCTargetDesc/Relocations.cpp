/// \file
/// Chooses the relocation for a fixup. LLVM's object writer does the rest.

#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/MC/MCSectionWasm.h"
#include "llvm/MC/MCSymbolWasm.h"
#include "llvm/MC/MCValue.h"
#include "llvm/MC/MCWasmObjectWriter.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::wasm;

/// The relocation for an immediate of an instruction.
static unsigned codeRelocation(MCFixupKind Kind, const MCSymbolWasm &Symbol) {
  // The address of a function is its place in the table.
  switch (Kind) {
  case FixupSigned32:
    return Symbol.isFunction() ? R_WASM_TABLE_INDEX_SLEB
                               : R_WASM_MEMORY_ADDR_SLEB;
  case FixupSigned64:
    return Symbol.isFunction() ? R_WASM_TABLE_INDEX_SLEB64
                               : R_WASM_MEMORY_ADDR_SLEB64;
  case FixupUnsigned64:
    return R_WASM_MEMORY_ADDR_LEB64;
  default:
    break;
  }
  switch (Symbol.getType().value_or(WASM_SYMBOL_TYPE_DATA)) {
  case WASM_SYMBOL_TYPE_FUNCTION:
    return R_WASM_FUNCTION_INDEX_LEB;
  case WASM_SYMBOL_TYPE_GLOBAL:
    return R_WASM_GLOBAL_INDEX_LEB;
  case WASM_SYMBOL_TYPE_TAG:
    return R_WASM_TAG_INDEX_LEB;
  case WASM_SYMBOL_TYPE_TABLE:
    return R_WASM_TABLE_NUMBER_LEB;
  default:
    return R_WASM_MEMORY_ADDR_LEB;
  }
}

/// The relocation for a word of a data or custom section.
static unsigned wordRelocation(bool Is64, const MCSymbolWasm &Symbol,
                               const MCSectionWasm &Place, bool IsRelative) {
  unsigned CodeOffset =
      Is64 ? R_WASM_FUNCTION_OFFSET_I64 : R_WASM_FUNCTION_OFFSET_I32;
  if (Symbol.isFunction()) {
    if (Place.isMetadata())
      return CodeOffset;
    return Is64 ? R_WASM_TABLE_INDEX_I64 : R_WASM_TABLE_INDEX_I32;
  }
  if (Symbol.isGlobal())
    return R_WASM_GLOBAL_INDEX_I32;
  if (Symbol.isInSection()) {
    const auto &Home = static_cast<const MCSectionWasm &>(Symbol.getSection());
    if (Home.isText())
      return CodeOffset;
    if (!Home.isWasmData())
      return R_WASM_SECTION_OFFSET_I32;
  }
  if (Is64)
    return R_WASM_MEMORY_ADDR_I64;
  return IsRelative ? R_WASM_MEMORY_ADDR_LOCREL_I32 : R_WASM_MEMORY_ADDR_I32;
}

namespace {

class StackVMObjectWriter final : public MCWasmObjectTargetWriter {
public:
  explicit StackVMObjectWriter(const Triple &TT)
      : MCWasmObjectTargetWriter(TT.isArch64Bit(), TT.isOSEmscripten()) {}

  unsigned getRelocType(const MCValue &Target, const MCFixup &Fixup,
                        const MCSectionWasm &Place,
                        bool IsRelative) const override {
    const auto &Symbol = static_cast<const MCSymbolWasm &>(*Target.getAddSym());
    switch (static_cast<Specifier>(Target.getSpecifier())) {
    case SpecFunctionIndex:
      return R_WASM_FUNCTION_INDEX_I32;
    case SpecTypeIndex:
      return R_WASM_TYPE_INDEX_LEB;
    case SpecGOTTLS:
      Symbol.setTLS();
      [[fallthrough]];
    case SpecGOT:
      Symbol.setUsedInGOT();
      return R_WASM_GLOBAL_INDEX_LEB;
    case SpecMemoryBase:
      return is64Bit() ? R_WASM_MEMORY_ADDR_REL_SLEB64
                       : R_WASM_MEMORY_ADDR_REL_SLEB;
    case SpecTableBase:
      return is64Bit() ? R_WASM_TABLE_INDEX_REL_SLEB64
                       : R_WASM_TABLE_INDEX_REL_SLEB;
    case SpecTLSBase:
      Symbol.setTLS();
      return is64Bit() ? R_WASM_MEMORY_ADDR_TLS_SLEB64
                       : R_WASM_MEMORY_ADDR_TLS_SLEB;
    case SpecNone:
      break;
    }
    if (Fixup.getKind() >= FirstTargetFixupKind)
      return codeRelocation(Fixup.getKind(), Symbol);
    return wordRelocation(Fixup.getKind() == FK_Data_8, Symbol, Place,
                          IsRelative);
  }
};

} // namespace

std::unique_ptr<MCObjectTargetWriter>
StackVM::createObjectWriter(const Triple &TT) {
  return std::make_unique<StackVMObjectWriter>(TT);
}
