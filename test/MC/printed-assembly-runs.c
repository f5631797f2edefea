// RUN: %clang -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc %t.bc -o %t.s
// RUN: llvm-mc -triple=wasm32-wasip1 -mcpu=generic -filetype=obj --fatal-warnings %t.s -o %t.o
// RUN: llvm-dwarfdump --verify %t.o
// RUN: %link %t.o -o %t.wasm
// RUN: %run %t.wasm | FileCheck %s

#include <stdio.h>
#include <string.h>

static int twice(int X) { return 2 * X; }
int doubled(int X) __attribute__((alias("twice")));
static int (*volatile Pointer)(int) = doubled;
static volatile float Stored;

__attribute__((noinline)) static int pick(int Case) {
  switch (Case) {
  case 0:
    return puts("zero");
  case 1:
    return Pointer(21);
  case 2:
    return putchar('2');
  case 3:
    return Pointer(Pointer(3));
  default:
    return -1;
  }
}

int main(int Count, char **Words) {
  Stored = __builtin_nanf("0x123");
  float Copy = Stored;
  unsigned Bits = 0;
  memcpy(&Bits, &Copy, sizeof(Bits));
  // CHECK: 42 7fc00123
  printf("%d %x\n", pick(Count), Bits);
  return Words == NULL;
}
