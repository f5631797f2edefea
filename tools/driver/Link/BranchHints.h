/// \file
/// Turns the objects' branch hints into the section that engines read.
///
/// wasm-ld joins custom sections end to end and puts them after the code, which
/// would spoil a `metadata.code.branch_hint`. So objects have a section of
/// another name, whose records can be joined. They count branches and not
/// bytes, and so stay true when numbers are shortened:
///
///   u32     the function's index, through R_WASM_FUNCTION_INDEX_I32
///   number  how many `if` and `br_if` instructions it has
///   number  how many hints follow
///   number  for each hint, in order: twice the rank of its branch among those,
///           plus one if the condition is likely to be true

#ifndef STACKVM_DRIVER_LINK_BRANCHHINTS_H
#define STACKVM_DRIVER_LINK_BRANCHHINTS_H

#include "Link/Binary.h"

namespace llvm::StackVM {

/// Every object that StackVM has optimised has this section, if only empty.
inline constexpr StringRef HintRecordsName = "stackvm.branch_hints";
inline constexpr StringRef HintsName = "metadata.code.branch_hint";

class BranchHints {
  struct Record {
    uint32_t Function;
    uint64_t Branches;
    std::vector<uint64_t> Hints;
  };
  std::vector<Record> Records;

public:
  /// Takes the records out of \p Module. Stops the program if they are damaged.
  explicit BranchHints(LinkedModule &Module);

  /// Gives each function the index that \p NewIndex has for it.
  void renumber(ArrayRef<uint32_t> NewIndex);
  /// Puts the standard section before the code, which must be final.
  void addTo(LinkedModule &Module);
};

} // namespace llvm::StackVM

#endif
