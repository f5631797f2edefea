/// std::terminate, and the rest of cxa_handlers.cpp.o, which this replaces.

#include "../Hooks.h"

#include <cstdlib>
#include <exception>
#include <new>

// libc++abi defines these beside the functions that set them.
extern "C" {
extern void (*__cxa_terminate_handler)();
extern void (*__cxa_unexpected_handler)();
extern void (*__cxa_new_handler)();
}

namespace std {

void terminate() noexcept {
  if (__stackvm::runTerminateHandler)
    __stackvm::runTerminateHandler(__cxa_terminate_handler);
  else
    __cxa_terminate_handler();
  abort();
}

terminate_handler get_terminate() noexcept { return __cxa_terminate_handler; }

new_handler get_new_handler() noexcept { return __cxa_new_handler; }

// C++14 and older have these two.
terminate_handler get_unexpected() noexcept { return __cxa_unexpected_handler; }

[[noreturn]] void unexpected() {
  __cxa_unexpected_handler();
  terminate();
}

} // namespace std
