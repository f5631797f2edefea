// A call that unwinds past the nearest handler gets a wrapper, which may hand
// out the condition of an `if`. Binaryen needs that condition to come from the
// wrapper's last instruction. The C++ library that is linked here has DWARF
// too.
//
// REQUIRES: wasm-opt
// DEFINE: %{rewrite} = %{wasm-opt} -g -O1 %t.wasm -o %t.opt
// RUN: stackvm-c++ -g -O2 %s -o %t.wasm && %{rewrite} && %run %t.opt
// RUN: stackvm-c++ -g -O2 -mexnref %s -o %t.wasm && %{rewrite}

static volatile int Calls;

[[gnu::noinline]] static int next(int Value) {
  Calls = Calls + 1;
  if (Value < 0)
    throw Value;
  return Value & Calls;
}

[[gnu::noinline]] static void note() { Calls = Calls + 10; }

[[gnu::noinline]] static void check(int Value) {
  if (Value > 5)
    throw Value;
}

[[gnu::noinline]] int callsAfterCondition(int Value) {
  int Condition = next(Value);
  note();
  try {
    if (Condition)
      check(Value);
    else
      next(Value - 3);
  } catch (int Thrown) {
    return Thrown;
  }
  return 0;
}

int main() {
  if (callsAfterCondition(7) != 7 || callsAfterCondition(2) != -1)
    return 1;
  try {
    callsAfterCondition(-4);
  } catch (int Thrown) {
    return Thrown != -4;
  }
  return 1;
}
