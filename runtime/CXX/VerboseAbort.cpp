/// Where the prebuilt libc++ goes when it should throw. Replaces
/// verbose_abort.cpp.o.

#include "../Hooks.h"

#include <cstdio>
#include <cstdlib>
#include <version>

// The mangled name, because libc++ declares the function noexcept.
static_assert(_LIBCPP_ABI_VERSION == 2);
[[gnu::weak, noreturn]] void
verboseAbort(const char *Format,
             ...) asm("_ZNSt3__222__libcpp_verbose_abortEPKcz");

void verboseAbort(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  if (__stackvm::throwLibraryError)
    __stackvm::throwLibraryError(Format, Arguments);
  std::vfprintf(stderr, Format, Arguments);
  va_end(Arguments);
  std::abort();
}
