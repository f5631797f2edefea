// A vector that holds an address stays a constant expression, even as part of a
// scalar.
// RUN: %check %s
// RUN: %check %s -mattr=+simd128

typedef int Pair __attribute__((vector_size(8)));

static int Global;

__attribute__((noinline)) static long long packed(int Which) {
  return Which ? (long long)(Pair){(int)&Global, 1} + 4 : 0;
}

int main(void) { return packed(1) != (1LL << 32) + (int)&Global + 4; }
