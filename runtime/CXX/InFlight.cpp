/// Mends two ways in which libc++abi mistakes an exception that is in flight.

#include <cxxabi.h>
#include <exception>

extern "C" [[noreturn]] void __real___cxa_rethrow();
[[noreturn]] void realTerminate() noexcept __asm__("__real__ZSt9terminatev");

/// The latest throw, and how many exceptions were uncaught with it.
static thread_local void *Latest;
static thread_local int UncaughtWithLatest;

/// Throwing.cpp calls this.
extern "C" void __stackvm_note_throw(void *Exception) {
  Latest = Exception;
  UncaughtWithLatest = std::uncaught_exceptions();
}

/// An exception that leaves a `noexcept` function counts as caught when the
/// terminate handler runs. But the built-in backend calls this function from a
/// cleanup, which has caught nothing.
void std::terminate() noexcept {
  if (Latest && std::uncaught_exceptions() == UncaughtWithLatest)
    __cxxabiv1::__cxa_begin_catch(Latest);
  realTerminate();
}

/// libc++abi marks a rethrown exception in the object itself. If a destructor
/// rethrows it again on its way, the mark is lost and the object is freed too
/// soon. A throw through a pointer has a record of its own.
void __cxxabiv1::__cxa_rethrow() {
  if (std::uncaught_exceptions() != 0)
    if (std::exception_ptr Current = std::current_exception())
      std::rethrow_exception(Current);
  __real___cxa_rethrow();
}
