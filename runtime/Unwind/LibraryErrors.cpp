/// Throws the standard exceptions for the prebuilt libc++ and libc++abi.
///
/// Built without exceptions, libc++ aborts with a message such as
///
///   out_of_range was thrown in -fno-exceptions mode with message "%s"
///
/// whose format names the class, and whose arguments are the constructor's.

#include "../Hooks.h"

#include <cstring>
#include <ios>
#include <new>
#include <stdexcept>
#include <system_error>
#include <typeinfo>

namespace __stackvm {
extern const char LibraryErrorsAnchor = 0;
} // namespace __stackvm

void __stackvm::throwBadAlloc() { throw std::bad_alloc(); }
void __stackvm::throwBadArrayNewLength() { throw std::bad_array_new_length(); }
void __stackvm::throwBadCast() { throw std::bad_cast(); }
void __stackvm::throwBadTypeid() { throw std::bad_typeid(); }

template <typename Error> static void throwPlain(va_list) { throw Error(); }

template <typename Error> static void throwWithMessage(va_list Arguments) {
  throw Error(va_arg(Arguments, const char *));
}

static void throwSystemError(va_list Arguments) {
  int Code = va_arg(Arguments, int);
  throw std::system_error(Code, std::generic_category(),
                          va_arg(Arguments, const char *));
}

namespace {
struct LibraryError {
  const char *Class;
  void (*Throw)(va_list);
};
} // namespace

/// Every class that libc++.a names in such a message.
static constexpr LibraryError LibraryErrors[] = {
    {"bad_alloc", throwPlain<std::bad_alloc>},
    {"bad_array_new_length", throwPlain<std::bad_array_new_length>},
    {"bad_cast", throwPlain<std::bad_cast>},
    {"invalid_argument", throwWithMessage<std::invalid_argument>},
    {"ios_base::failure", throwWithMessage<std::ios_base::failure>},
    {"length_error", throwWithMessage<std::length_error>},
    {"out_of_range", throwWithMessage<std::out_of_range>},
    {"overflow_error", throwWithMessage<std::overflow_error>},
    {"runtime_error", throwWithMessage<std::runtime_error>},
    {"system_error", throwSystemError},
};

void __stackvm::throwLibraryError(const char *Format, va_list Arguments) {
  static constexpr char Thrown[] = " was thrown in -fno-exceptions mode";
  for (const LibraryError &Error : LibraryErrors) {
    std::size_t Length = std::strlen(Error.Class);
    if (std::strncmp(Format, Error.Class, Length) == 0 &&
        std::strncmp(Format + Length, Thrown, sizeof(Thrown) - 1) == 0)
      Error.Throw(Arguments);
  }
}
