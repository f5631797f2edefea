/// Runs the constructors once, by whichever way the module is entered.

#include "../Runtime.h"

void __wasm_call_ctors(void);

/// Sets up the main thread. Some versions of wasi-libc have this function only
/// with threads.
#ifndef _REENTRANT
__attribute__((weak))
#endif
void __wasi_init_tp(void);

int __stackvm_started;

static void construct(void *) { __wasm_call_ctors(); }

void __stackvm_initialize(void) {
  // No other thread can exist before the first call has set this.
  static bool HasBegun;
  if (HasBegun)
    return;
  HasBegun = true;
  void (*InitializeThread)(void) = __wasi_init_tp;
  if (InitializeThread)
    InitializeThread();
  __stackvm_run_outermost(construct, nullptr);
}
