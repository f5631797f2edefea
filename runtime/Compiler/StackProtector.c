/// The stack protector's canary and its failure handler.
///
/// wasi-libc's handler traps without a word. These serve freestanding programs
/// too, so the references to WASI are weak.

#include <stdint.h>
#include <wasi/api.h>

#pragma weak __wasi_fd_write
#pragma weak __wasi_random_get

/// The first byte in memory stays zero, which stops string functions.
uintptr_t __stack_chk_guard = 0xff0a0d00;

// Priorities up to 100 belong to the implementation, and run before any user's.
__attribute__((constructor(1))) static void randomizeGuard(void) {
  uintptr_t Random;
  if (__wasi_random_get &&
      __wasi_random_get((uint8_t *)&Random, sizeof Random) == 0)
    __stack_chk_guard = Random << 8;
}

_Noreturn void __stack_chk_fail(void) {
  static const uint8_t Message[] = "stack smashing detected\n";
  static const __wasi_ciovec_t Text = {Message, sizeof Message - 1};
  enum { StandardError = 2 };
  __wasi_size_t Written;
  if (__wasi_fd_write)
    (void)__wasi_fd_write(StandardError, &Text, 1, &Written);
  __builtin_trap();
}
