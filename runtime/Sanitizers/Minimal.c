/// The handlers of -fsanitize-minimal-runtime, which are told only the kind of
/// fault. Each kind is reported once, and without linking `printf`.

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void report(bool *Reported, const char *Line) {
  if (!__atomic_exchange_n(Reported, true, __ATOMIC_RELAXED))
    (void)write(STDERR_FILENO, Line, strlen(Line));
}

#define MINIMAL(Name)                                                          \
  static bool Reported_##Name;                                                 \
  __attribute__((weak)) void __ubsan_handle_##Name##_minimal(void) {           \
    report(&Reported_##Name, "ubsan: " #Name "\n");                            \
  }                                                                            \
  __attribute__((weak)) void __ubsan_handle_##Name##_minimal_abort(void) {     \
    __ubsan_handle_##Name##_minimal();                                         \
    abort();                                                                   \
  }

MINIMAL(add_overflow)
MINIMAL(alignment_assumption)
MINIMAL(builtin_unreachable)
MINIMAL(cfi_check_fail)
MINIMAL(divrem_overflow)
MINIMAL(float_cast_overflow)
MINIMAL(implicit_conversion)
MINIMAL(invalid_builtin)
MINIMAL(load_invalid_value)
MINIMAL(local_out_of_bounds)
MINIMAL(missing_return)
MINIMAL(mul_overflow)
MINIMAL(negate_overflow)
MINIMAL(nonnull_arg)
MINIMAL(nonnull_return)
MINIMAL(nullability_arg)
MINIMAL(nullability_return)
MINIMAL(out_of_bounds)
MINIMAL(pointer_overflow)
MINIMAL(shift_out_of_bounds)
MINIMAL(sub_overflow)
MINIMAL(type_mismatch)
MINIMAL(vla_bound_not_positive)
