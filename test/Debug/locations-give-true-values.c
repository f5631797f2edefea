// RUN: %clang -O1 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc -O2 -filetype=obj %t.bc -o %t.o
// RUN: %python %S/Inputs/stops.py %t.o 9 4 | FileCheck %s
// RUN: %llc -O0 -filetype=obj %t.bc -o %t.o
// RUN: %python %S/Inputs/stops.py %t.o 9 4 | FileCheck %s

// CHECK: A=[[#]] B=[[#]] C=[[#]] stops=21

void stop(unsigned, unsigned, unsigned);

void swapAndReuse(unsigned A, unsigned B) {
  unsigned C = 7;
  stop(A, B, C);
  for (unsigned I = A; I != 0; --I) {
    unsigned Old = A;
    A = B;
    B = Old;
    stop(A, B, C);
    if (I & 1)
      C = A * I;
    else
      B ^= C;
    stop(A, B, C);
  }
  A = B * C;
  B = A ^ 5;
  stop(A, B, C);
  C = 1;
  stop(A, B, C);
}
