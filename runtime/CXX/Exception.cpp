/// The storage and lifetime of exceptions. Replaces cxa_noexception.cpp.o.

#include "../Exception.h"
#include "../Hooks.h"

#include <cxxabi.h>
#include <exception>
#include <new>

// libc++abi's allocator, whose reserve lets std::bad_alloc be thrown.
namespace __cxxabiv1 {
void *__aligned_malloc_with_fallback(std::size_t Size);
void __aligned_free_with_fallback(void *Memory);
} // namespace __cxxabiv1

using namespace __stackvm;

Throw *__stackvm::NewestThrow;
unsigned __stackvm::UncaughtThrows;

void Header::release() {
  if (--References != 0)
    return;
  if (Destructor)
    Destructor(object());
  deallocate(this);
}

Header *__stackvm::currentException() {
  for (Throw *T = NewestThrow; T; T = T->Older)
    if (T->Caught)
      return T->Exception;
  return nullptr;
}

void *__stackvm::allocate(std::size_t Size) {
  void *Memory = abi::__aligned_malloc_with_fallback(Size);
  if (!Memory)
    std::terminate();
  return Memory;
}

void __stackvm::deallocate(void *Memory) {
  abi::__aligned_free_with_fallback(Memory);
}

namespace __cxxabiv1 {
extern "C" {

void *__cxa_allocate_exception(std::size_t Size) noexcept {
  return (new (allocate(sizeof(Header) + Size)) Header())->object();
}

void __cxa_free_exception(void *Object) noexcept {
  deallocate(Header::of(Object));
}

__cxa_exception *
__cxa_init_primary_exception(void *Object, std::type_info *Type,
                             void *(*Destructor)(void *)) noexcept {
  Header *Exception = Header::of(Object);
  Exception->Type = Type;
  Exception->Destructor = Destructor;
  return reinterpret_cast<__cxa_exception *>(Exception);
}

void __cxa_increment_exception_refcount(void *Object) noexcept {
  if (Object)
    ++Header::of(Object)->References;
}

void __cxa_decrement_exception_refcount(void *Object) noexcept {
  if (Object)
    Header::of(Object)->release();
}

void *__cxa_current_primary_exception() noexcept {
  Header *Exception = currentException();
  if (!Exception)
    return nullptr;
  ++Exception->References;
  return Exception->object();
}

std::type_info *__cxa_current_exception_type() {
  Header *Exception = currentException();
  return Exception ? Exception->Type : nullptr;
}

void __cxa_rethrow_primary_exception(void *Object) {
  if (Object && throwObject)
    throwObject(Object);
}

bool __cxa_uncaught_exception() noexcept { return UncaughtThrows != 0; }

unsigned __cxa_uncaught_exceptions() noexcept { return UncaughtThrows; }

} // extern "C"
} // namespace __cxxabiv1
