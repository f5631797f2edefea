// RUN: %clang -Os -c -emit-llvm %s -o %t.bc
// RUN: %llc %t.bc -o - | FileCheck %s

struct Row {
  int Cells[12];
};

// Each caller would load twelve fields, where one instruction copies them.
// CHECK: .functype fold (i32) -> (i32)
__attribute__((noinline)) static int fold(struct Row R) {
  const int *C = R.Cells;
  return C[0] + C[1] * C[2] + C[3] * C[4] + C[5] * C[6] + C[7] * C[8] +
         C[9] * C[10] + C[11];
}

int foldAll(const struct Row *Rows) {
  return fold(Rows[0]) + fold(Rows[1]) + fold(Rows[2]) + fold(Rows[3]);
}
