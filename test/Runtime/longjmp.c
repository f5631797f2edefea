// RUN: %each-build %s %t | FileCheck %s
// CHECK: main: exit status 0

// FLAGS: -Iruntime/include

#include "Inputs/expect.h"

#include <setjmp.h>

static jmp_buf Outer;
static void (*volatile Jump)(jmp_buf, int) = longjmp;

/// Each level sets its own buffer at the same call, and must let Target pass.
static int descend(int Depth, jmp_buf Target) {
  jmp_buf Here;
  if (setjmp(Here))
    return Depth;
  if (Depth == 0)
    Jump(Target, 5);
  return descend(Depth - 1, Depth == 7 ? Here : Target);
}

int main(void) {
  volatile int Steps = 0;
  switch (setjmp(Outer)) {
  case 0:
    Steps += 1;
    longjmp(Outer, 0);
  case 1:
    Steps += 10;
    descend(3, Outer);
    break;
  case 5:
    Steps += 100;
    break;
  }
  EXPECT(Steps == 111);
  EXPECT(descend(10, Outer) == 7);

  sigjmp_buf First, Second;
  if (sigsetjmp(First, 1))
    return Steps == 112 ? 0 : 1;
  if (_setjmp(Second)) {
    Steps += 1;
    siglongjmp(First, 1);
  }
  _longjmp(Second, 1);
}
