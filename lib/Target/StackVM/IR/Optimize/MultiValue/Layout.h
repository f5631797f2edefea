/// \file
/// Divides the bytes of a small object into values.
///
/// The accesses decide, not the declared type: that of a union names only one
/// member, and rustc's is an array of bytes.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_LAYOUT_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_LAYOUT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/MathExtras.h"

namespace llvm::StackVM::MultiValue {

/// A set of an object's bytes, a bit for each.
using Bytes = uint64_t;
constexpr unsigned MaxBytes = 64;

/// Moves the set up by \p Distance, or down if that is negative.
inline Bytes shifted(Bytes Set, int Distance) {
  return Distance < 0 ? Set >> -Distance : Set << Distance;
}

/// A range of bytes, and the type that they are accessed as, or null.
struct Field {
  unsigned Offset = 0;
  unsigned Size = 0;
  Type *Ty = nullptr;

  unsigned end() const { return Offset + Size; }
  Bytes bytes() const { return maskTrailingOnes<Bytes>(Size) << Offset; }
};

using Fields = SmallVector<Field, 4>;

class Layout {
public:
  /// Both return whether that was news.
  bool add(Field New);
  /// Adds the fields that \p Other has \p Within, moved by \p Distance.
  bool add(const Layout &Other, Bytes Within, int Distance);

  /// The bytes that are in a field, and those in one that has a type.
  Bytes touched() const { return Touched; }
  Bytes typed() const { return Typed; }

  /// Covers \p Wanted with fields that have types and do not overlap. They end
  /// where the added fields do, but for narrow ones inside a wider.
  Fields divide(Bytes Wanted, LLVMContext &Context) const;

private:
  bool isWithinWord(const Field &Part) const;

  Fields Known;
  Bytes Touched = 0;
  Bytes Typed = 0;
};

} // namespace llvm::StackVM::MultiValue

#endif
