// With atomics, landing pads take __wasm_lpad_context for thread-local.

// RUN: %each-build %s %t -matomics | FileCheck %s
// CHECK: main: exit status 0

#include "Inputs/expect.h"

static thread_local volatile int Neighbour = 5;

int main() {
  EXPECT(throws<double>([] { throw 1.0; }));
  EXPECT(!throws<int>([] { throw 1.0; }));
  EXPECT(Neighbour == 5);
}
