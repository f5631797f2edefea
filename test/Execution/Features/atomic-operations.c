// Each atomic operation, at each width, does what the plain one does and leaves
// its neighbours alone: with the feature, and in its plain form.
//
// RUN: %check %s -mattr=+atomics
// RUN: %check %s -O2

#include <stdint.h>

#define ORDER __ATOMIC_SEQ_CST
#define EXPECT(Condition)                                                      \
  if (!(Condition))                                                            \
  return __LINE__

// Volatile, so that nothing is computed while compiling.
static volatile int64_t First = -0x123456789abcde83,
                        Second = 0x7e5d4c3b2a1908f7;

#define UPDATES(T, Operation, Result)                                          \
  (__atomic_store_n(&Cells[1], A, ORDER),                                      \
   Operation(&Cells[1], B, ORDER) == A &&                                      \
       __atomic_load_n(&Cells[1], ORDER) == (T)(Result) && !Cells[0] &&        \
       !Cells[2])

#define DEFINE_CHECK(Name, T)                                                  \
  static int Name(void) {                                                      \
    static T Cells[3];                                                         \
    T A = (T)First, B = (T)Second, Seen = B;                                   \
    return UPDATES(T, __atomic_fetch_add, (uint64_t)A + B) &                   \
           UPDATES(T, __atomic_fetch_sub, (uint64_t)A - B) &                   \
           UPDATES(T, __atomic_fetch_and, B & A) &                             \
           UPDATES(T, __atomic_fetch_or, A | B) &                              \
           UPDATES(T, __atomic_fetch_xor, A ^ B) &                             \
           UPDATES(T, __atomic_fetch_nand, ~(A & B)) &                         \
           UPDATES(T, __atomic_fetch_min, A < B ? A : B) &                     \
           UPDATES(T, __atomic_fetch_max, A > B ? A : B) &                     \
           UPDATES(T, __atomic_exchange_n, B) &                                \
           __atomic_compare_exchange_n(&Cells[1], &Seen, A, 0, ORDER, ORDER) & \
           !__atomic_compare_exchange_n(&Cells[1], &Seen, 0, 0, ORDER,         \
                                        ORDER) &                               \
           (Seen == A);                                                        \
  }

DEFINE_CHECK(checkS8, int8_t)
DEFINE_CHECK(checkU8, uint8_t)
DEFINE_CHECK(checkS16, int16_t)
DEFINE_CHECK(checkU16, uint16_t)
DEFINE_CHECK(checkS32, int32_t)
DEFINE_CHECK(checkU32, uint32_t)
DEFINE_CHECK(checkS64, int64_t)
DEFINE_CHECK(checkU64, uint64_t)

_Atomic float Single = 1.5F;
_Atomic double Double = 2.5;
void *_Atomic Link;
_Atomic int8_t Byte = -3;

int main(void) {
  EXPECT(checkS8() & checkU8() & checkS16() & checkU16());
  EXPECT(checkS32() & checkU32() & checkS64() & checkU64());

  EXPECT(__c11_atomic_fetch_add(&Single, 2.0F, ORDER) == 1.5F);
  EXPECT(__c11_atomic_exchange(&Double, Single, ORDER) == 2.5);
  __atomic_thread_fence(ORDER);
  __atomic_signal_fence(ORDER);
  Single = (float)Double;
  EXPECT(Single == 3.5F);

  // The address is also the value.
  void *Self = (void *)&Link;
  Link = Self;
  EXPECT(
      __c11_atomic_compare_exchange_strong(&Link, &Self, Self, ORDER, ORDER));
  EXPECT(__c11_atomic_exchange(&Link, Self, ORDER) == (void *)&Link);

  // No atomic load extends a sign.
  EXPECT((int64_t)Byte + First == First - 3);
  return 0;
}
