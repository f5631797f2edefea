// RUN: %clang -O0 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc -O0 -filetype=obj %t.bc -o - | llvm-dwarfdump - | FileCheck %s

struct Span {
  int First, Last;
};

int next(void);

// One location holds throughout: past its last use, and at the `else`.
// CHECK: DW_AT_location (DW_OP_WASM_location 0x0 0x0)
// CHECK-NEXT: DW_AT_name ("Whole")
int pick(struct Span Whole) {
  int Result = Whole.First ? next() : 2 * next();
  return Result > 0 && next() ? next() : Result;
}
