/// \file
/// Lists what a function does with the memory behind a pointer.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_USES_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_USES_H

#include "IR/Optimize/MultiValue/Layout.h"
#include "llvm/IR/Instructions.h"

namespace llvm::StackVM::MultiValue {

/// One use of an address in the object.
struct Access {
  enum Kind : uint8_t { Read, Write, Argument, Lifetime };

  Kind Does;
  Use *Address;
  /// Only a Read or a Write has a size, and a copy or a fill has no type.
  Field Range;

  Instruction *user() const { return cast<Instruction>(Address->getUser()); }
};

struct Uses {
  SmallVector<Access, 8> Accesses;
  /// What computes the addresses, each after its operand.
  SmallVector<Instruction *, 4> Offsets;
  /// Why the lists are not complete, or null.
  const char *Obstacle = nullptr;
};

constexpr char Escapes[] = "its address escapes";
constexpr char TooLarge[] = "it is too large";

/// Takes any load or store of an aggregate apart on the way.
Uses findUses(Value &Pointer, const DataLayout &DL);

} // namespace llvm::StackVM::MultiValue

#endif
