/// The runtime of -fsanitize=undefined. compiler-rt's needs signals, `mmap` and
/// an unwinder, so it cannot be built for WASI.
///
/// Where a check fails, clang's code calls a handler with a static description
/// of the place, and with the values involved. This file has what the handlers
/// share: the layouts that clang emits, and the writing of a report.

#ifndef STACKVM_RUNTIME_REPORT_H
#define STACKVM_RUNTIME_REPORT_H

#include <stdint.h>

struct Place {
  const char *File;
  uint32_t Line, Column;
};

struct Type {
  enum : uint16_t { IntegerType, FloatType, BitIntType } Kind;
  /// For an integer, twice the logarithm of its bits, plus one if it is signed.
  /// For a floating-point type, its bits.
  uint16_t Shape;
  /// The name, in quotes. The true width of a signed _BitInt follows it.
  char Name[];
};

/// The bits of a value if they fit, and otherwise their address.
typedef uintptr_t Value;

/// A value in decimal. It is a struct so that a call can be an argument.
struct Digits {
  char Text[48];
};

static inline bool isSigned(const struct Type *Type) {
  return Type->Kind != FloatType && (Type->Shape & 1);
}

unsigned __stackvm_integer_width(const struct Type *Type);
struct Digits __stackvm_show_value(const struct Type *Type, Value Bits);

/// Prints a report, unless \p Where has had one. \p Check is its name in
/// -fsanitize=. Ends the program if UBSAN_OPTIONS says so.
__attribute__((format(printf, 3, 4))) void __stackvm_report(struct Place *Where,
                                                            const char *Check,
                                                            const char *Format,
                                                            ...);

/// Ends a program that may not go on after a report.
[[noreturn]] void __stackvm_end_after_report(void);

/// Starts the definition of a handler, and defines its twin for
/// -fno-sanitize-recover. Both are weak, as a program may bring its own.
#define HANDLER(Name, Parameters, Arguments)                                   \
  static void handle_##Name Parameters;                                        \
  __attribute__((weak)) void __ubsan_handle_##Name Parameters {                \
    handle_##Name Arguments;                                                   \
  }                                                                            \
  __attribute__((weak)) void __ubsan_handle_##Name##_abort Parameters {        \
    handle_##Name Arguments;                                                   \
    __stackvm_end_after_report();                                              \
  }                                                                            \
  static void handle_##Name Parameters

#endif
