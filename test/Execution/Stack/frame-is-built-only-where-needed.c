// Each way through a function leaves the stack pointer as it was, and a buffer
// lasts for as long as a pointer to it may be used.
//
// RUN: %check %s
// RUN: %clang -O2 -S -emit-llvm %s -o - | %llc -o - | FileCheck %s

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

static char *volatile Escaped;
static volatile int Zero;

NOINLINE static void *stackTop(void) {
  char Own[64];
  memset(Escaped = Own, 0x55, sizeof Own);
  return Escaped;
}

NOINLINE static void fill(char *Buffer, int Value) {
  memset(Buffer, Value + Zero, 32);
}

NOINLINE static int sum(const char *Buffer) {
  (void)stackTop(); // Overwrites a frame that has been taken down.
  return Buffer[Zero] + Buffer[31];
}

// CHECK-LABEL: {{^}}inOneArm:
// CHECK-NOT:   __stack_pointer
// CHECK:       if
// CHECK:       global.set __stack_pointer
// CHECK:       call sum
// CHECK:       global.set __stack_pointer
// CHECK:       end_if
// CHECK:       call stackTop
// CHECK-NOT:   __stack_pointer
// CHECK:       end_function
NOINLINE int inOneArm(int Value) {
  if (Value > 1) {
    char Buffer[32];
    fill(Buffer, Value);
    Value = sum(Buffer);
  }
  (void)stackTop();
  return Value;
}

NOINLINE int pastTheJoin(int Value) {
  static const char Ones[32] = {[0] = 1, [31] = 1};
  char Buffer[32];
  const char *Chosen = Ones;
  if (Value > 1) {
    fill(Buffer, Value);
    Chosen = Buffer;
  }
  return sum(Chosen);
}

NOINLINE int inALoop(int Rounds) {
  int Total = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    char Buffer[32];
    fill(Buffer, Round);
    if (Round == 3)
      break;
    Total += sum(Buffer);
  }
  return Total;
}

// CHECK-LABEL: {{^}}onlyToFail:
// CHECK-NOT:   __stack_pointer
// CHECK:       if
// CHECK:       global.set __stack_pointer
// CHECK:       call exit
// CHECK-NOT:   __stack_pointer
// CHECK:       end_function
NOINLINE int onlyToFail(int Value) {
  if (Value < 0) {

    exit(printf("%d %d\n", Value, 42) != 6);
  }
  return Value + 1;
}

int main(void) {
  void *Top = stackTop();
  if (inOneArm(Zero + 1) != 1 || inOneArm(Zero + 4) != 8 ||
      pastTheJoin(Zero) != 2 || pastTheJoin(Zero + 5) != 10 ||
      inALoop(Zero) != 0 || inALoop(Zero + 2) != 2 || inALoop(Zero + 9) != 6 ||
      onlyToFail(Zero) != 1 || stackTop() != Top)
    return 1;
  return onlyToFail(Zero - 1) + 1;
}
