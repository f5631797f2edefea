/// Throwing and catching. A program that does either links this file, and
/// through it the rest of this folder.

#include "../Exception.h"
#include "../Hooks.h"

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <new>

using namespace __stackvm;

namespace __stackvm {
// Only a strong reference loads LibraryErrors.cpp. The linker then drops this
// pointer, and whatever else is unused.
extern const char LibraryErrorsAnchor;
const char *LibraryErrorsReference = &LibraryErrorsAnchor;
} // namespace __stackvm

static void markCaught(Throw &T) {
  T.Caught = true;
  --UncaughtThrows;
}

void __stackvm::throwObject(void *Object) {
  constexpr unsigned CppExceptionTag = 0;
  Header *Exception = Header::of(Object);
  NewestThrow =
      new (allocate(sizeof(Throw))) Throw{Exception, NewestThrow, false};
  ++Exception->References;
  ++UncaughtThrows;
  __builtin_wasm_throw(CppExceptionTag, Exception);
}

namespace __cxxabiv1 {
extern "C" {

void __cxa_throw(void *Object, std::type_info *Type,
                 void *(*Destructor)(void *)) {
  __cxa_init_primary_exception(Object, Type, Destructor);
  throwObject(Object);
}

void __cxa_rethrow() {
  Header *Exception = currentException();
  if (!Exception)
    std::terminate();
  throwObject(Exception->object());
}

void *__cxa_get_exception_ptr(void *Thrown) noexcept {
  return static_cast<Header *>(Thrown)->Adjusted;
}

void *__cxa_begin_catch(void *Thrown) noexcept {
  // This is the newest throw, unless a longjmp or the host abandoned a later
  // one.
  for (Throw *T = NewestThrow; T; T = T->Older) {
    if (!T->Caught && T->Exception == Thrown) {
      markCaught(*T);
      return T->Exception->Adjusted;
    }
  }
  // Another runtime threw it.
  std::terminate();
}

void __cxa_end_catch() {
  // A handler that ends by throwing lies below that newer throw.
  Throw **Link = &NewestThrow;
  while (!(*Link)->Caught)
    Link = &(*Link)->Older;
  Throw Finished = **Link;
  deallocate(*Link);
  *Link = Finished.Older;
  Finished.Exception->release();
}

} // extern "C"
} // namespace __cxxabiv1

// `catch (...)` takes only C++ exceptions: a longjmp or the host's exit passes.
void __stackvm::tryCall(void (*Function)(void *), void *Argument) {
  try {
    Function(Argument);
  } catch (...) {
    return;
  }
}

void __stackvm::runOrTerminate(void (*Program)()) {
  try {
    Program();
  } catch (...) {
    std::terminate();
  }
}

static void reportTermination() {
  std::fputs("terminating", stderr);
  if (Header *Exception = currentException()) {
    std::fputs(" on an exception of type ", stderr);
    std::fputs(Exception->Type->name(), stderr);
    if (matchHandler(&typeid(std::exception), *Exception)) {
      std::fputs(": ", stderr);
      std::fputs(static_cast<std::exception *>(Exception->Adjusted)->what(),
                 stderr);
    }
  }
  std::fputs("\n", stderr);
}

void __stackvm::runTerminateHandler(void (*Handler)()) {
  // When an exception leaves a noexcept function, clang calls std::terminate
  // without catching it first.
  if (NewestThrow && !NewestThrow->Caught)
    markCaught(*NewestThrow);
  // libc++abi's default handler is abort itself.
  if (Handler == std::abort)
    reportTermination();
  try {
    Handler();
  } catch (...) {
    std::fputs("the terminate handler threw an exception\n", stderr);
  }
}
