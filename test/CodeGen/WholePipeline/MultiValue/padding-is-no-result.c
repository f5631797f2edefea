// clang clears the padding of a compound literal but not that of a variable.
// Neither makes it a parameter or a result.
//
// RUN: %clang -O2 -c -emit-llvm %s -o - | %llc | FileCheck %s

// CHECK: .functype inner (i32) -> (i32, f64)

struct R {
  unsigned Low;
  double High;
};

static struct R inner(unsigned N) {
  if (N < 2)
    return (struct R){N, 1.5};
  struct R Last = inner(N - 1), Next;
  Next.Low = Last.Low * N;
  Next.High = Last.High + Last.Low;
  return Next;
}

struct R outer(unsigned N) { return inner(N); }
