/// An abort that stackvm-run can tell from other traps.

#include <stdlib.h>

/// Runs the program's handler for SIGABRT. Null unless it uses signals.
[[gnu::weak]] void __stackvm_raise_abort(void);

[[gnu::weak, gnu::noinline]] void abort(void) {
  if (__stackvm_raise_abort)
    __stackvm_raise_abort();
  // tools/runner/failure.cjs looks for this constant before the trap. A call to
  // the host would add an import to modules that have none.
  __asm__ volatile("i32.const 0x726261\n"
                   "drop\n"
                   "unreachable");
  __builtin_unreachable();
}
