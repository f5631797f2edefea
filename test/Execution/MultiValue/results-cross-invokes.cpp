// FLAGS: -wasm-enable-eh
// Structs come back as values from calls that may throw, also inside a handler.
//
// RUN: %check %s
// RUN: %clangxx -O2 -fwasm-exceptions -c -emit-llvm %s -o - \
// RUN:   | %llc -wasm-enable-eh | FileCheck %s

// CHECK: .functype {{.*}}descend{{.*}} (i32, i32, i32) -> (i32, i32)

namespace {

struct Span {
  int Low, High;
};

int Unwound = 0;

struct Counter {
  ~Counter() { ++Unwound; }
};

Span descend(Span From, int Depth) {
  Counter Level;
  if (From.Low > From.High)
    throw From.Low;
  if (Depth == 0)
    return From;
  Span Inner = descend({From.Low + 1, From.High - 1}, Depth - 1);
  return {Inner.High, Inner.Low + Depth};
}

volatile int Three = 3;

} // namespace

int main() {
  Span Kept = {1, 2};
  try {
    Kept = descend({0, 10}, Three);
    Kept = descend({0, 2}, Three);
  } catch (int Low) {
    Span Again = descend({Low, 9}, Three - 2);
    return Kept.Low != 9 || Kept.High != 7 || Again.Low != 8 ||
           Again.High != 4 || Unwound != 9;
  }
  return 1;
}
