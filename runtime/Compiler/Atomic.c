/// Atomic operations on objects that are too wide or too little aligned for an
/// instruction. All are sequentially consistent, and share one lock. Unlike
/// compiler-rt's, they need no C library.
///
/// The names are the compiler's built-ins, so they are given as labels.

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef unsigned __int128 Wide;

static atomic_flag Lock = ATOMIC_FLAG_INIT;

bool isLockFree(size_t Size,
                const void *Object) __asm__("__atomic_is_lock_free");
bool isLockFree(size_t Size, const void *Object) {
  return Size <= sizeof(uint64_t) && __builtin_popcountl(Size) == 1 &&
         (uintptr_t)Object % Size == 0;
}

#define EXCHANGE_IF_SIZE_OF(Type)                                              \
  if (Size == sizeof(Type)) {                                                  \
    Type Old, New;                                                             \
    __builtin_memcpy(&Old, Expected, sizeof Old);                              \
    __builtin_memcpy(&New, Desired, sizeof New);                               \
    bool IsEqual =                                                             \
        atomic_compare_exchange_strong((_Atomic(Type) *)Object, &Old, New);    \
    __builtin_memcpy(Expected, &Old, sizeof Old);                              \
    return IsEqual;                                                            \
  }

static bool exchangeIf(size_t Size, void *Object, void *Expected,
                       const void *Desired) {
  // Code that knows the object to be aligned takes no lock.
  if (isLockFree(Size, Object)) {
    EXCHANGE_IF_SIZE_OF(uint8_t)
    EXCHANGE_IF_SIZE_OF(uint16_t)
    EXCHANGE_IF_SIZE_OF(uint32_t)
    EXCHANGE_IF_SIZE_OF(uint64_t)
  }
  char *Held = Object, *Old = Expected;
  const char *New = Desired;
  bool IsEqual = true;
  while (atomic_flag_test_and_set(&Lock))
    continue;
  // Loops, since a program with threads may have no C library.
  for (size_t I = 0; I != Size; ++I)
    IsEqual &= Held[I] == Old[I];
  for (size_t I = 0; I != Size; ++I)
    if (IsEqual)
      Held[I] = New[I];
    else
      Old[I] = Held[I];
  atomic_flag_clear(&Lock);
  return IsEqual;
}

bool compareExchange(size_t, void *, void *, const void *, int,
                     int) __asm__("__atomic_compare_exchange");
bool compareExchange(size_t Size, void *Object, void *Expected,
                     const void *Desired, int, int) {
  return exchangeIf(Size, Object, Expected, Desired);
}

void load(size_t, void *, void *, int) __asm__("__atomic_load");
void load(size_t Size, void *Object, void *Result, int) {
  // Either the result holds the value already, or it gets it.
  exchangeIf(Size, Object, Result, Result);
}

void exchange(size_t, void *, const void *, void *,
              int) __asm__("__atomic_exchange");
void exchange(size_t Size, void *Object, const void *Value, void *Result, int) {
  // The result may be the value's own memory.
  char Old[Size];
  for (size_t I = 0; I != Size; ++I)
    Old[I] = 0;
  while (!exchangeIf(Size, Object, Old, Value))
    continue;
  for (size_t I = 0; Result && I != Size; ++I)
    ((char *)Result)[I] = Old[I];
}

void store(size_t, void *, const void *, int) __asm__("__atomic_store");
void store(size_t Size, void *Object, const void *Value, int Order) {
  exchange(Size, Object, Value, NULL, Order);
}

bool compareExchangeWide(Wide *, Wide *, Wide, int,
                         int) __asm__("__atomic_compare_exchange_16");
bool compareExchangeWide(Wide *Object, Wide *Expected, Wide Desired, int, int) {
  return exchangeIf(sizeof(Wide), Object, Expected, &Desired);
}

Wide loadWide(Wide *, int) __asm__("__atomic_load_16");
Wide loadWide(Wide *Object, int) {
  Wide Result = 0;
  exchangeIf(sizeof(Wide), Object, &Result, &Result);
  return Result;
}

void storeWide(Wide *, Wide, int) __asm__("__atomic_store_16");
void storeWide(Wide *Object, Wide Value, int Order) {
  store(sizeof(Wide), Object, &Value, Order);
}

/// Defines the function that makes an object Formula, and returns what it was.
#define DEFINE_UPDATE(Name, Formula)                                           \
  Wide Name##Wide(Wide *, Wide, int) __asm__("__atomic_" #Name "_16");         \
  Wide Name##Wide(Wide *Object, Wide Value, int) {                             \
    Wide Old = 0;                                                              \
    while (!exchangeIf(sizeof(Wide), Object, &Old, &(Wide){Formula}))          \
      continue;                                                                \
    return Old;                                                                \
  }

DEFINE_UPDATE(exchange, Value)
DEFINE_UPDATE(fetch_add, (Old + Value))
DEFINE_UPDATE(fetch_sub, (Old - Value))
DEFINE_UPDATE(fetch_and, (Old & Value))
DEFINE_UPDATE(fetch_or, (Old | Value))
DEFINE_UPDATE(fetch_xor, (Old ^ Value))
DEFINE_UPDATE(fetch_nand, ~(Old &Value))
