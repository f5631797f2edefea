// From clang, with no ABI flag, a static function returns a struct as results
// and an external one keeps the C ABI.
//
// RUN: %clang -O2 -c -emit-llvm %s -o %t.bc
// RUN: %llc %t.bc -o - | FileCheck %s
// RUN: %llc -stackvm-internal-multivalue=false %t.bc -o - \
// RUN:   | FileCheck %s --check-prefix=OFF
// RUN: %llc -O0 %t.bc -o - | FileCheck %s --check-prefix=OFF
// RUN: %clang -O2 -mno-multivalue -c -emit-llvm %s -o - | %llc \
// RUN:   | FileCheck %s --check-prefix=OFF
//
// At -O3 the optimiser takes `sret` away.
// RUN: %clang -O3 -c -emit-llvm %s -o - | %llc | FileCheck %s

// CHECK-DAG: .functype outer (i32, i32) -> ()
// CHECK-DAG: .functype inner (i32) -> (i32, f64)
// CHECK-NOT: global.get
// OFF-DAG: .functype outer (i32, i32) -> ()
// OFF-DAG: .functype inner (i32, i32) -> ()

struct R {
  unsigned Low;
  double High;
};

static struct R inner(unsigned N) {
  if (N < 2)
    return (struct R){N, 1.5};
  struct R A = inner(N - 1), B = inner(N - 2);
  return (struct R){A.Low + B.Low, A.High * B.High};
}

struct R outer(unsigned N) { return inner(N); }
