// A program without exceptions gets no tag, so it runs on any engine.

// RUN: %each-build %s %t -fno-exceptions --case fine --case bad | FileCheck %s
// RUN: obj2yaml %t.legacy.wasm | FileCheck %s --check-prefix=MODULE
// RUN: obj2yaml %t.exnref.wasm | FileCheck %s --check-prefix=MODULE

// CHECK: thread_local destroyed
// CHECK-NEXT: fine: exit status 0
// CHECK-NEXT: uncaught exception of type St12out_of_range
// CHECK-NEXT: bad: exit status 134

// MODULE-NOT: random_get
// MODULE-NOT: Type: TAG
// MODULE: Type: CODE
// MODULE-NOT: {{setjmp|Personality|exception-handling}}

#include "Inputs/expect.h"

#include <exception>
#include <new>
#include <string>

struct Local {
  ~Local() { puts("thread_local destroyed"); }
};
static void *volatile Sink;

int main(int, char **Arguments) {
  thread_local Local TheLocal;
  Sink = operator new(0xfffffff0, std::nothrow);
  EXPECT(!Sink && !std::current_exception() && !std::uncaught_exceptions());
  return std::string(Arguments[1]).at(3) != 'e';
}
