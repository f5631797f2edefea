// An exception passes a setjmp in code that has no exceptions, and a jump
// passes the handlers of a module that has no jumps.
// RUN: %check-in-host %s --right-as-c

#include "Inputs/sides.h"

int afterSetjmp(int (*Callback)(void (*)()));

#ifdef RIGHT

static Buffer Target;

int afterSetjmp(int (*Callback)(void (*)())) {
  if (setjmp(Target))
    return 1;
  return Callback([] { longjmp(Target, 1); });
}

#else

static int catchAll(void (*Jump)()) {
  try {
    Jump();
  } catch (...) {
    return 2;
  }
  return 3;
}

extern "C" int CHECK() {
  EXPECT(afterSetjmp(catchAll) == 1);
  try {
    afterSetjmp([](void (*)()) -> int { throw 4; });
  } catch (int Thrown) {
    return Thrown - 4;
  }
  return __LINE__;
}

#endif
