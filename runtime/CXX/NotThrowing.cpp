/// What libc++abi needs once its exception instructions are taken away, for a
/// program that has none.

#include <algorithm>
#include <cstdlib>
#include <new>

/// No handler exists, so libc++abi reports the exception as uncaught.
extern "C" int _Unwind_RaiseException(void *) {
  constexpr int EndOfStack = 5;
  return EndOfStack;
}

// libc++abi's nothrow forms of `new` catch what the plain forms throw. These
// call a plain form only if the program has replaced it.

static void *tryToAllocate(std::size_t Size, std::size_t Alignment) {
  Size = std::max<std::size_t>(Size, 1);
  for (;;) {
    void *Memory = nullptr;
    if (Alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      Memory = std::malloc(Size);
    else if (posix_memalign(&Memory, Alignment, Size) != 0)
      Memory = nullptr;
    std::new_handler Handler = Memory ? nullptr : std::get_new_handler();
    if (!Handler)
      return Memory;
    Handler();
  }
}

static void *orFail(void *Memory) {
  if (!Memory)
    std::__throw_bad_alloc();
  return Memory;
}

using std::align_val_t, std::nothrow_t, std::size_t;

// An alias names a symbol, so these have labels in place of mangled names.
static void *ourNew(size_t) __asm__("ourNew");
static void *ourNewArray(size_t) __asm__("ourNewArray");
static void *ourAlignedNew(size_t, align_val_t) __asm__("ourAlignedNew");
static void *ourAlignedNewArray(size_t,
                                align_val_t) __asm__("ourAlignedNewArray");

static void *ourNew(size_t Size) { return orFail(tryToAllocate(Size, 1)); }
static void *ourNewArray(size_t Size) { return operator new(Size); }
static void *ourAlignedNew(size_t Size, align_val_t Alignment) {
  return orFail(tryToAllocate(Size, static_cast<size_t>(Alignment)));
}
static void *ourAlignedNewArray(size_t Size, align_val_t Alignment) {
  return operator new(Size, Alignment);
}

[[gnu::weak, gnu::alias("ourNew")]] void *operator new(size_t);
[[gnu::weak, gnu::alias("ourNewArray")]] void *operator new[](size_t);
[[gnu::weak, gnu::alias("ourAlignedNew")]] void *operator new(size_t,
                                                              align_val_t);
[[gnu::weak, gnu::alias("ourAlignedNewArray")]] void *
operator new[](size_t, align_val_t);

template <typename Function>
static bool isReplaced(Function *Ours, Function *Linked) {
  // The compiler takes two functions of different names to differ.
  Function *volatile Hidden = Linked;
  return Hidden != Ours;
}

[[gnu::weak]] void *operator new(size_t Size, const nothrow_t &) noexcept {
  return isReplaced(ourNew, operator new) ? operator new(Size)
                                          : tryToAllocate(Size, 1);
}

[[gnu::weak]] void *operator new[](size_t Size, const nothrow_t &) noexcept {
  if (isReplaced(ourNewArray, operator new[]) ||
      isReplaced(ourNew, operator new))
    return operator new[](Size);
  return tryToAllocate(Size, 1);
}

[[gnu::weak]] void *operator new(size_t Size, align_val_t Alignment,
                                 const nothrow_t &) noexcept {
  if (isReplaced(ourAlignedNew, operator new))
    return operator new(Size, Alignment);
  return tryToAllocate(Size, static_cast<size_t>(Alignment));
}

[[gnu::weak]] void *operator new[](size_t Size, align_val_t Alignment,
                                   const nothrow_t &) noexcept {
  if (isReplaced(ourAlignedNewArray, operator new[]) ||
      isReplaced(ourAlignedNew, operator new))
    return operator new[](Size, Alignment);
  return tryToAllocate(Size, static_cast<size_t>(Alignment));
}
