// A struct that leaves memory is described field by field, and a debugger is
// told not to call the function.
//
// RUN: %clang -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc %t.bc -stop-after=stackvm-multivalue -o - \
// RUN:   | sed -n '2,/^\.\.\./s/^  //p' | opt -passes=verify -S | FileCheck %s
// RUN: %llc %t.bc -filetype=obj -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o

struct Point {
  int X;
  float Y;
};

// CHECK: define internal {{.*}}{ i32, float } @flip(i32 %0, float %1)
// CHECK: #dbg_value(i32 %0, ![[IN:[0-9]+]], {{.*}}fragment, 0, 32)
// CHECK: #dbg_value(float %1, ![[IN]], {{.*}}fragment, 32, 32)
// CHECK-DAG: DISubroutineType(cc: DW_CC_nocall
// CHECK-DAG: ![[IN]] = !DILocalVariable(name: "In"
__attribute__((noinline)) static struct Point flip(struct Point In) {
  struct Point Out = {(int)In.Y, (float)In.X};
  return Out;
}

float use(const struct Point *From) {
  struct Point Flipped = flip(*From);
  return Flipped.Y * (float)Flipped.X;
}
