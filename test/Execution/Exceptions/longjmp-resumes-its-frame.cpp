// A longjmp resumes with the objects, the values and the stack of its setjmp.
// RUN: %check %s
// RUN: %if recent-node %{ %check %s -wasm-use-legacy-eh=false %}
// FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -wasm-enable-sjlj

#include <setjmp.h>

static jmp_buf First, Second;
static int Destroyed;
static volatile int Sink;

struct Counted {
  ~Counted() { ++Destroyed; }
};

[[gnu::noinline]] static void jump(jmp_buf Target, int Value) {
  volatile char Frame[4096];
  Frame[0] = 1;
  if (Value >= 0)
    longjmp(Target, Value * Frame[0]);
  if (Value == -2)
    throw Value;
}

/// The object was alive at the setjmp, so the jump must not destroy it.
[[gnu::noinline]] static bool keepsObjects() {
  Counted Local;
  if (setjmp(First) == 0)
    jump(First, 1);
  return Destroyed == 0;
}

/// The second setjmp is on one path only, and is reached from the first.
[[gnu::noinline]] static int keepsValues(int Seed) {
  volatile int Steps = 0;
  int Early = Seed * 3;
  if (setjmp(First) == 7)
    return Early + Steps;
  jump(First, -1);
  if (Seed > 0) {
    int Late = Early + Steps + 5;
    if (setjmp(Second))
      Steps = Steps + 100;
    if (Steps > 200)
      jump(First, Late - 13);
  }
  jump(Second, 0);
  return -1;
}

[[gnu::noinline]] static int jumpOrReturn(int Value) {
  jump(First, Value);
  return Value * 11;
}

/// The call that jumps does not get to assign its result, and other values do
/// not take its place.
[[gnu::noinline]] static int keepsOldResult() {
  for (volatile int How = -1;; How = 1) {
    int One = Sink, Other = Sink;
    Sink = One + Other;
    Sink = One - Other;
    Sink = One * Other;
    int Result = jumpOrReturn(How);
    if (setjmp(First))
      return Result;
  }
}

/// Either leak would exhaust the stack.
[[gnu::noinline]] static bool freesStack(unsigned Size) {
  void *volatile Lowest = nullptr;
  volatile int Rounds = 0;
  setjmp(First);
  void *Block = __builtin_alloca(Size);
  if (Lowest && Block != Lowest)
    return false;
  Lowest = Block;
  Rounds = Rounds + 1;
  jump(First, Rounds < 5000 ? 1 : -1);
  return true;
}

/// An exception passes the handler for longjmp, and a jump leaves a `try`.
[[gnu::noinline]] static int mixes() {
  volatile int Round = 0;
  try {
    Counted Local;
    setjmp(First);
    Round = Round + 1;
    try {
      jump(First, Round < 3 ? 1 : -2);
    } catch (double) {
      return -1;
    }
  } catch (int Value) {
    return Round * 10 + Value;
  }
  return -1;
}

/// Both calls in the handler unwind to its cleanup, but only one is in a `try`.
[[gnu::noinline]] static int keepsHandlersApart(int Before, int Inside) {
  try {
    if (setjmp(First))
      return 1;
    jump(First, -2);
  } catch (int) {
    jump(First, Before);
    try {
      jump(First, Inside);
    } catch (int) {
      return 2;
    }
  }
  return 3;
}

static int orThrown(int Before, int Inside) {
  try {
    return keepsHandlersApart(Before, Inside);
  } catch (int) {
    return 4;
  }
}

int main() {
  if (orThrown(-1, -1) != 3 || orThrown(-1, -2) != 2 || orThrown(-2, -1) != 4)
    return 2;
  volatile int Five = 5;
  if (!keepsObjects() || keepsValues(Five) != 315 || !freesStack(Five))
    return 1;
  if (keepsOldResult() != -11)
    return 3;
  return mixes() != 28 || Destroyed != 2;
}
