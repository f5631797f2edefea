// `va_arg` rounds an address up to the alignment of a vector, which may be more
// than the stack's. The arguments are found at any depth of the stack.
// RUN: %check %s
// RUN: %check %s -mattr=+simd128

#include <stdarg.h>

typedef int Wide __attribute__((vector_size(32)));

__attribute__((noinline)) static int sum(int Unused, ...) {
  va_list List;
  va_start(List, Unused);
  int Before = va_arg(List, int);
  Wide Lanes = va_arg(List, Wide);
  int After = va_arg(List, int);
  va_end(List);
  return Before + Lanes[0] + Lanes[7] + After;
}

__attribute__((noinline)) static int pass(void) {
  return sum(0, 1000, (Wide){100, 2, 3, 4, 5, 6, 7, 10}, 1);
}

__attribute__((noinline)) static int passDeeper(void) {
  volatile char Padding[16] = {0};
  return pass() + Padding[0];
}

int main(void) { return pass() != 1111 || passDeeper() != 1111; }
