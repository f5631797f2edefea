/// The entry point of a program that has a `main`.

#include "../Runtime.h"

#include <stdlib.h>

int __main_void(void);
void __wasm_call_dtors(void);

static void runProgram(void *) {
  int Status = __main_void();
  if (Status != 0)
    exit(Status);
  // Returning spares the module the import of `proc_exit`.
  __wasm_call_dtors();
}

[[clang::export_name("_start")]] void _start(void) {
  // A second run would find the static objects destroyed.
  if (__stackvm_started)
    __builtin_trap();
  __stackvm_started = true;
  __stackvm_initialize();
  __stackvm_run_outermost(runProgram, nullptr);
}
