/// \file
/// What an operation may not be moved across.

#ifndef STACKVM_SUPPORT_EFFECT_H
#define STACKVM_SUPPORT_EFFECT_H

#include <cstdint>

namespace llvm::StackVM {

enum class Effect : uint8_t {
  Pure,
  /// Reads memory or a global, or may trap. Keeps its order with writes.
  Read,
  /// Anything else, such as a call or a volatile load. Keeps its order with
  /// reads and writes.
  Write,
};

} // namespace llvm::StackVM

#endif
