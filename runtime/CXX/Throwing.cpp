/// Sends an exception that nothing catches to std::terminate.

#include "../Runtime.h"

#include <exception>

/// The runner looks for this function in a backtrace.
[[gnu::noinline]] void __stackvm_terminate_if_uncaught(void (*Function)(void *),
                                                       void *Argument) {
  // This takes only C++ exceptions: a longjmp or the host's exit passes.
  try {
    Function(Argument);
  } catch (...) {
    std::terminate();
  }
}

/// InFlight.cpp defines this, where libc++abi is the one that is built here.
extern "C" [[gnu::weak]] void __stackvm_note_throw(void *Exception);

/// This stands in for libunwind's. It is here so that a program that can throw,
/// and no other, links the function above.
extern "C" [[gnu::weak]] int _Unwind_RaiseException(void *Exception) {
  constexpr unsigned CXXTag = 0;
  if (__stackvm_note_throw)
    __stackvm_note_throw(Exception);
  __builtin_wasm_throw(CXXTag, Exception);
}
