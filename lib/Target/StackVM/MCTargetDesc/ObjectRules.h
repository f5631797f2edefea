/// \file
/// What the object format asks of symbols and of references to them. The code
/// generator keeps most of these rules by construction; assembly need not.

#ifndef STACKVM_MCTARGETDESC_OBJECTRULES_H
#define STACKVM_MCTARGETDESC_OBJECTRULES_H

#include <string>

namespace llvm {
class MCAssembler;
class MCFixup;
class MCSectionWasm;
class MCSymbolWasm;
class MCValue;
} // namespace llvm

namespace llvm::StackVM {

/// Each returns what is wrong, if anything. \p Asm must have its layout.
std::string checkSymbol(const MCAssembler &Asm, const MCSymbolWasm &Symbol);
std::string checkReference(const MCAssembler &Asm, const MCFixup &Fixup,
                           const MCValue &Target, const MCSectionWasm &Place);

/// Whether \p Symbol is a global for which no initial value can be written.
bool lacksInitialValue(const MCSymbolWasm &Symbol);

} // namespace llvm::StackVM

#endif
