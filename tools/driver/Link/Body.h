/// \file
/// The code of a linked function, with the indices of functions taken out.
///
/// Relocations would tell where those are, but the functions that wasm-ld
/// writes itself have none, and --emit-relocs changes the data section. So the
/// instructions are decoded, as far as the kinds of their immediates.

#ifndef STACKVM_DRIVER_LINK_BODY_H
#define STACKVM_DRIVER_LINK_BODY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::StackVM {

struct Body {
  /// A `call`, a `return_call` or a `ref.func`.
  struct Reference {
    /// Where in Code its index belongs.
    uint32_t Offset;
    uint32_t Function;
    bool IsCall;
  };

  /// The locals and the instructions, with each number in its shortest form.
  std::string Code;
  std::vector<Reference> References;
  /// Where each `if` and `br_if` is, in the bytes that were decoded.
  std::vector<uint32_t> Branches;
  /// It takes functions out of a table, and so may hand them to the host.
  bool ReadsTable = false;

  /// Returns nothing if \p Encoded is cut short, or has an unknown instruction.
  static std::optional<Body> decode(StringRef Encoded);
  /// Puts in, for each function, the index that \p NewIndex has for it.
  std::string encode(ArrayRef<uint32_t> NewIndex) const;
};

} // namespace llvm::StackVM

#endif
