// DEFINE: %{level} =
// DEFINE: %{check} = %clang %{level} -g -c -emit-llvm %s -o %t.bc && \
// DEFINE:   %llc %{level} -filetype=obj %t.bc -o %t.o && \
// DEFINE:   %link %t.o -o %t.wasm && not %run %t.wasm 2>&1 | \
// DEFINE:   %python %S/Inputs/trap_address.py %t.wasm | \
// DEFINE:   llvm-symbolizer --obj=%t.wasm | FileCheck %s

// REDEFINE: %{level} = -O0
// RUN: %{check}
// REDEFINE: %{level} = -O2
// RUN: %{check}

static volatile int Zero;

__attribute__((always_inline)) static inline int ratio(int A, int B) {
  int Scaled = A * 100;
  // CHECK: ratio
  // CHECK-NEXT: trap-maps-to-its-line.c:[[#@LINE+1]]:17
  return Scaled / B;
}

int main(void) {
  int Total = Zero + 5;
  // CHECK-NEXT: main
  // CHECK-NEXT: trap-maps-to-its-line.c:[[#@LINE+1]]:12
  Total += ratio(Total, Zero);
  return Total;
}
