/// An entry point that sends uncaught exceptions to std::terminate.
///
/// A throw cannot look ahead for a handler, so one must surround the program.
/// The linker takes this file only under -nostartfiles.

#include "Hooks.h"

#include <stdlib.h>

extern "C" {
void __wasm_call_ctors();
int __original_main();
void __wasm_call_dtors();
}

static void runProgram() {
  __wasm_call_ctors();
  if (int Status = __original_main())
    exit(Status);
  __wasm_call_dtors();
}

extern "C" [[clang::export_name("_start")]] void _start() {
  if (__stackvm::runOrTerminate)
    __stackvm::runOrTerminate(runProgram);
  else
    runProgram();
}
