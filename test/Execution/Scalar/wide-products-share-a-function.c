// RUN: %check %s -O2
// RUN: %check %s -Os
// RUN: %round-trip %s -O2
// RUN: %clang -O2 -c -emit-llvm %s -o %t.bc
// RUN: %llc %t.bc -o - | FileCheck %s --implicit-check-not=__multi3

#include <stdint.h>

typedef unsigned __int128 Wide;
#define SEPARATE __attribute__((noinline))

// CHECK-LABEL: {{^}}multiply:
// CHECK: call stackvm.high_product
SEPARATE Wide multiply(Wide A, Wide B) { return A * B; }

// CHECK-LABEL: {{^}}multiplySigned:
// CHECK: call stackvm.high_product
SEPARATE __int128 multiplySigned(int64_t A, int64_t B) {
  return (__int128)A * B;
}

// CHECK-LABEL: {{^}}overflows:
// CHECK-NOT: i64.const 0
// CHECK: call stackvm.high_product
SEPARATE int overflows(uint64_t A, uint64_t B) {
  return __builtin_mul_overflow(A, B, &A);
}

// A short loop keeps its product.
// CHECK-LABEL: {{^}}highOfPower:
// CHECK-NOT: call
// CHECK: end_function
SEPARATE uint64_t highOfPower(uint64_t Base, uint64_t Factor, int Count) {
  while (Count--)
    Base = (Wide)Base * Factor >> 64;
  return Base;
}

static Wide byAdding(Wide A, Wide B) {
  Wide Sum = 0;
  for (; B; B >>= 1, A <<= 1)
    Sum += B & 1 ? A : 0;
  return Sum;
}

static const volatile uint64_t Words[] = {
    0,         1,          UINT32_MAX,         1ULL << 32,
    INT64_MAX, 1ULL << 63, 0x9E3779B97F4A7C15, UINT64_MAX};

int main(void) {
  for (int I = 0; I != 64; ++I) {
    uint64_t A = Words[I / 8], B = Words[I % 8];
    Wide X = (Wide)A << 64 | B, Y = (Wide)~B << 64 | A;
    uint64_t High = byAdding(A, B) >> 64;
    if (multiply(X, Y) != byAdding(X, Y) || overflows(A, B) != (High != 0) ||
        highOfPower(A, B, 1) != High ||
        (Wide)multiplySigned((int64_t)A, (int64_t)B) !=
            byAdding((int64_t)A, (int64_t)B))
      return 1 + I;
  }
  return 0;
}
