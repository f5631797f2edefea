/// The replaceable operators new and delete. Replaces stdlib_new_delete.cpp.o,
/// which aborts when memory runs out, and whose nothrow forms bypass a
/// program's own operator new.
///
/// All are weak, and each forwards as the standard says, so a program may
/// replace any of them.

#include "../Hooks.h"

#include <cstdlib>
#include <new>

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

/// Repeats Allocate until it succeeds or there is no new handler.
template <typename Function> static void *retry(Function Allocate) {
  for (;;) {
    if (void *Memory = Allocate())
      return Memory;
    std::new_handler Handler = std::get_new_handler();
    if (!Handler)
      return nullptr;
    Handler();
  }
}

static void *allocateOrNull(size_t Size) {
  return retry([=] { return std::malloc(Size ? Size : 1); });
}

static void *allocateOrNull(size_t Size, align_val_t Alignment) {
  // Unlike C, wasi-libc takes any size and any power of two.
  return retry([=] {
    return std::aligned_alloc(static_cast<size_t>(Alignment), Size ? Size : 1);
  });
}

static void *orThrow(void *Memory) {
  if (Memory)
    return Memory;
  if (__stackvm::throwBadAlloc)
    __stackvm::throwBadAlloc();
  std::__throw_bad_alloc();
}

/// The nothrow form of the operator New.
template <typename... Types>
static void *orNull(void *(*New)(Types...), Types... Arguments) {
  // Where nothing can throw, New would abort instead of failing.
  if (!__stackvm::tryCall)
    return allocateOrNull(Arguments...);
  void *Memory = nullptr;
  auto Call = [&] { Memory = New(Arguments...); };
  __stackvm::tryCall([](void *C) { (*static_cast<decltype(Call) *>(C))(); },
                     &Call);
  return Memory;
}

[[gnu::weak]] void *operator new(size_t Size) {
  return orThrow(allocateOrNull(Size));
}
[[gnu::weak]] void *operator new(size_t Size, align_val_t Alignment) {
  return orThrow(allocateOrNull(Size, Alignment));
}
[[gnu::weak]] void *operator new[](size_t Size) { return operator new(Size); }
[[gnu::weak]] void *operator new[](size_t Size, align_val_t Alignment) {
  return operator new(Size, Alignment);
}

[[gnu::weak]] void *operator new(size_t Size, const nothrow_t &) noexcept {
  return orNull<size_t>(operator new, Size);
}
[[gnu::weak]] void *operator new[](size_t Size, const nothrow_t &) noexcept {
  return orNull<size_t>(operator new[], Size);
}
[[gnu::weak]] void *operator new(size_t Size, align_val_t Alignment,
                                 const nothrow_t &) noexcept {
  return orNull<size_t, align_val_t>(operator new, Size, Alignment);
}
[[gnu::weak]] void *operator new[](size_t Size, align_val_t Alignment,
                                   const nothrow_t &) noexcept {
  return orNull<size_t, align_val_t>(operator new[], Size, Alignment);
}

[[gnu::weak]] void operator delete(void *P) noexcept { std::free(P); }
[[gnu::weak]] void operator delete(void *P, size_t) noexcept {
  operator delete(P);
}
[[gnu::weak]] void operator delete(void *P, const nothrow_t &) noexcept {
  operator delete(P);
}
[[gnu::weak]] void operator delete[](void *P) noexcept { operator delete(P); }
[[gnu::weak]] void operator delete[](void *P, size_t) noexcept {
  operator delete[](P);
}
[[gnu::weak]] void operator delete[](void *P, const nothrow_t &) noexcept {
  operator delete[](P);
}

[[gnu::weak]] void operator delete(void *P, align_val_t) noexcept {
  std::free(P);
}
[[gnu::weak]] void operator delete(void *P, size_t, align_val_t A) noexcept {
  operator delete(P, A);
}
[[gnu::weak]] void operator delete(void *P, align_val_t A,
                                   const nothrow_t &) noexcept {
  operator delete(P, A);
}
[[gnu::weak]] void operator delete[](void *P, align_val_t A) noexcept {
  operator delete(P, A);
}
[[gnu::weak]] void operator delete[](void *P, size_t, align_val_t A) noexcept {
  operator delete[](P, A);
}
[[gnu::weak]] void operator delete[](void *P, align_val_t A,
                                     const nothrow_t &) noexcept {
  operator delete[](P, A);
}
