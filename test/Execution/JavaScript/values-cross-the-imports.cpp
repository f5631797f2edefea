// Arguments and results of every kind arrive through an import as they do in a
// direct call.
// RUN: %check-in-host %s --with-stock
// RUN: %check-in-host %s -mattr=+simd128 --clang=-msimd128
// RUN: %check-in-host %s -target-abi=experimental-mv
// RUN: %if recent-node %{ %check-in-host %s --with-stock --wasm64 %}

#include "Inputs/sides.h"

struct Triple {
  int A, B, C;
};
using Vector [[gnu::vector_size(16)]] = int;
using Short [[gnu::vector_size(4)]] = char;

ON_BOTH_SIDES(int narrow(signed char, unsigned short, bool);
              signed char negative(); long long wide(long long, float, double);
              __int128 widest(int, __int128); long double same(long double);
              Triple swap(Triple); long long sum(int, ...);
              Vector add(Vector, Vector); Short reverse(Short);)

namespace Self {

int narrow(signed char A, unsigned short B, bool C) { return A + B + C; }
signed char negative() { return -3; }
long long wide(long long A, float B, double C) {
  return A + static_cast<int>(B * C);
}
__int128 widest(int A, __int128 B) { return B + A; }
long double same(long double A) { return A; }
Vector add(Vector A, Vector B) { return A + B; }
Short reverse(Short A) { return Short{A[3], A[2], A[1], A[0]}; }

Triple swap(Triple Own) {
  // The caller must not see this.
  *static_cast<volatile int *>(&Own.B) = 0;
  return {Own.C, Own.B, Own.A};
}

long long sum(int Count, ...) {
  if (Count == 0)
    throw 5;
  __builtin_va_list List;
  __builtin_va_start(List, Count);
  long long Sum = __builtin_va_arg(List, int);
  Sum += static_cast<int>(__builtin_va_arg(List, double));
  Sum += static_cast<long long>(__builtin_va_arg(List, __int128) >> 64);
  Sum += __builtin_va_arg(List, Triple).C;
  __builtin_va_end(List);
  return Sum;
}

} // namespace Self

/// Outside a `try`, this would return its members on the stack.
[[gnu::noinline]] static Triple local(int A) {
  return {Other::narrow(1, A, false), A, 2};
}

extern "C" int CHECK() {
  volatile int Large = 0x1ff80;
  __int128 High = static_cast<__int128>(7) << 64;
  try {
    EXPECT(Other::narrow(Large, Large, Large) == -128 + 0xff80 + 1);
    EXPECT(Other::negative() == -3);
    EXPECT(Other::wide(1LL << 60, 1.5F, 4) == (1LL << 60) + 6);
    EXPECT(Other::widest(-1, High) == High - 1);
    long double Third = 1.0L / 3;
    EXPECT(__builtin_bit_cast(__int128, Other::same(Third)) ==
           __builtin_bit_cast(__int128, Third));
    Triple Before{1, 2, 3}, After = Other::swap(Before);
    EXPECT(Before.B == 2 && After.A == 3 && After.B == 0 && After.C == 1);
    EXPECT(local(Large & 0xff).A == 0x81);
    long long (*volatile Sum)(int, ...) = Other::sum;
    EXPECT(Sum(4, 1000, 200.5, High, Before) == 1210);
    EXPECT(Other::add(Vector{1, 2, 3, Large}, Vector{5, 6, 7, 8})[3] ==
           0x1ff88);
    EXPECT(Other::reverse(Short{1, 2, 3, 4})[1] == 3);
    Other::sum(0);
  } catch (int Thrown) {
    return Thrown - 5;
  }
  return __LINE__;
}
