// RUN: %each-build %s %t | FileCheck %s
// CHECK: main: exit status 0

// FLAGS: -Iruntime/include

#include "Inputs/expect.h"

#include <csetjmp>
#include <exception>

static std::jmp_buf Target;

[[gnu::noinline]] static void jumpFromHandler() {
  try {
    try {
      throw Tracked();
    } catch (Tracked &) {
      std::longjmp(Target, 1);
    }
  } catch (...) {
    EXPECT(!"a jump is not a C++ exception");
  }
}

[[gnu::noinline]] static void jumpThenThrow() {
  if (setjmp(Target))
    throw 1;
  jumpFromHandler();
}

int main() {
  EXPECT(throws<int>(jumpThenThrow));
  EXPECT(Tracked::Live == 0 && !std::current_exception());
}
