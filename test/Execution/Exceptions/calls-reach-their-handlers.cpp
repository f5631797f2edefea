// Each call unwinds to its own handler, which finds the stack as it was.
// RUN: %check %s
// RUN: %if recent-node %{ %check %s -wasm-use-legacy-eh=false %}
// FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -wasm-enable-sjlj

static unsigned long long Log;

struct Noted {
  int Digit;
  ~Noted() { Log = Log * 10 + Digit; }
};

[[gnu::noinline]] static int throwIf(bool Condition) {
  volatile int Frame[1024];
  Frame[0] = 1;
  if (Condition)
    throw 9;
  return Frame[0];
}

/// The calls between the objects' scopes lie inside their `try`s in the output.
[[gnu::noinline]] static void scopes(int Which) {
  for (int I = 0; I < 2; ++I) {
    if (throwIf(Which == 0 && I == 1) > Which)
      continue;
    Noted Outer{1};
    throwIf(Which == 1);
    {
      Noted Inner{2};
      throwIf(Which == 2);
    }
    try {
      throwIf(Which == 3);
    } catch (char) {
      Log = 0;
    }
    throwIf(Which == 4);
  }
}

static bool logs(int Which, unsigned long long Expected) {
  Log = 0;
  try {
    scopes(Which);
  } catch (int Digit) {
    Log = Log * 10 + Digit;
  }
  return Log == Expected;
}

[[gnu::noinline]] static void *stackTop() { return __builtin_frame_address(0); }

[[gnu::noinline]] static bool restoresFixedStack() {
  void *Before = stackTop();
  try {
    throwIf(true);
  } catch (...) {
    return stackTop() == Before;
  }
  return false;
}

[[gnu::noinline]] static bool restoresGrownStack(unsigned Size) {
  void *Before = nullptr;
  try {
    *static_cast<volatile char *>(__builtin_alloca(Size)) = 1;
    Before = stackTop();
    Noted Local{1};
    throwIf(true);
  } catch (...) {
    return stackTop() == Before;
  }
  return false;
}

int main() {
  if (!logs(0, 9) || !logs(1, 19) || !logs(2, 219) || !logs(3, 219) ||
      !logs(4, 219) || !logs(5, 2121))
    return 1;
  volatile unsigned Size = 100;
  return !restoresFixedStack() || !restoresGrownStack(Size);
}
