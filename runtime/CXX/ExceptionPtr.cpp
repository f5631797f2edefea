/// std::exception_ptr and std::nested_exception. Replaces exception.cpp.o,
/// whose rethrow_nested throws past a copy of the pointer, so that the inner
/// exception is never destroyed.

#include <cxxabi.h>
#include <exception>

static void retain(void *Object) {
  abi::__cxa_increment_exception_refcount(Object);
}

[[noreturn]] static void rethrow(void *Object) {
  abi::__cxa_rethrow_primary_exception(Object);
  // The pointer is null, or the program has no handler.
  std::terminate();
}

namespace std {

exception_ptr
exception_ptr::__from_native_exception_pointer(void *Object) noexcept {
  retain(Object);
  exception_ptr Result;
  Result.__ptr_ = Object;
  return Result;
}

exception_ptr::exception_ptr(const exception_ptr &Other) noexcept
    : __ptr_(Other.__ptr_) {
  retain(__ptr_);
}

exception_ptr &exception_ptr::operator=(const exception_ptr &Other) noexcept {
  return *this = exception_ptr(Other);
}

exception_ptr::~exception_ptr() noexcept {
  abi::__cxa_decrement_exception_refcount(__ptr_);
}

exception_ptr current_exception() noexcept {
  exception_ptr Result;
  Result.__ptr_ = abi::__cxa_current_primary_exception();
  return Result;
}

void rethrow_exception(exception_ptr Pointer) { rethrow(Pointer.__ptr_); }

nested_exception::nested_exception() noexcept : __ptr_(current_exception()) {}

nested_exception::~nested_exception() noexcept = default;

void nested_exception::rethrow_nested() const {
  // The object's address is the only member of exception_ptr, and private.
  rethrow(*reinterpret_cast<void *const *>(&__ptr_));
}

bool uncaught_exception() noexcept { return abi::__cxa_uncaught_exception(); }

int uncaught_exceptions() noexcept {
  return static_cast<int>(abi::__cxa_uncaught_exceptions());
}

} // namespace std
