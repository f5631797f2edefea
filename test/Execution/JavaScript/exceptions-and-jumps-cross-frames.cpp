// Exceptions and jumps pass each other's frames, whichever backend made those.
// RUN: %check-in-host %s --clang=-g
// RUN: %check-in-host %s --with-stock
// RUN: %check-in-host %s --with-stock --threads --pic
// RUN: %if recent-node %{ %check-in-host %s --with-stock --wasm64 --threads %}

#include "Inputs/sides.h"

enum Way { Return, ThrowInt, ThrowDouble, Jump };

ON_BOTH_SIDES(int leave(Way, Buffer, int); int cleanUp(Way, Buffer, int &);
              int catchDouble(Way, Buffer); int afterSetjmp(Way, Buffer);)

namespace {

struct Counted {
  int &Count;
  ~Counted() { ++Count; }
};

/// It catches an exception of its own while another is on its way.
struct Busy {
  ~Busy() {
    try {
      Other::leave(ThrowDouble, nullptr, 0);
    } catch (double) {
      return;
    }
  }
};

} // namespace

namespace Self {

int leave(Way How, Buffer Target, int Value) {
  volatile char Frame[256];
  Frame[0] = 0;
  if (How == ThrowInt)
    throw Value + Frame[0];
  if (How == ThrowDouble)
    throw 0.5;
  if (How == Jump)
    longjmp(Target, Value);
  return Value;
}

int cleanUp(Way How, Buffer Target, int &Count) {
  Counted First{Count};
  Busy Second;
  return Other::leave(How, Target, 7);
}

int catchDouble(Way How, Buffer Target) {
  try {
    try {
      return Other::leave(How, Target, 8);
    } catch (...) {
      throw;
    }
  } catch (double) {
    return -1;
  }
}

int afterSetjmp(Way How, Buffer Target) {
  Buffer Own;
  if (_setjmp(Own))
    return -1;
  return Other::leave(How, Target ? Target : Own, 9);
}

} // namespace Self

/// The value, or 100 more if it was thrown, or 200 more if it came by a jump.
template <typename Function> [[gnu::noinline]] static int outcome(Function F) {
  Buffer Target;
  switch (setjmp(Target)) {
  case 0:
    break;
  case 1:
    return 201;
  case 7:
    return 207;
  default:
    return 200;
  }
  try {
    return F(Target);
  } catch (long) {
    return -2;
  } catch (int Value) {
    return 100 + Value;
  }
}
#define OUTCOME(Call) outcome([&](long *Target) { return Call; })

/// The second setjmp is on one path only, and is reached from the first.
[[gnu::noinline]] static int keepsValues(int Seed) {
  Buffer First, Second;
  volatile int Steps = 0;
  int Early = Other::leave(Return, nullptr, Seed * 3);
  if (setjmp(First) == 7)
    return Early + Steps;
  if (Seed > 0) {
    int Late = Other::leave(Return, nullptr, Early + 5);
    if (setjmp(Second))
      Steps = Steps + 100;
    if (Steps > 200)
      Other::leave(Jump, First, Late - 13);
  }
  _longjmp(Second, 0);
}

/// The call that jumps does not get to assign its result.
[[gnu::noinline]] static int keepsOldResult() {
  Buffer Target;
  for (volatile Way How = Return;; How = Jump) {
    int Result = Other::leave(How, Target, 11);
    if (setjmp(Target))
      return Result;
  }
}

/// Either leak would exhaust the stack.
[[gnu::noinline]] static bool freesStack(unsigned Size) {
  Buffer Target;
  void *volatile Lowest = nullptr;
  volatile int Rounds = 0;
  if (setjmp(Target) > 1)
    return false;
  void *Block = __builtin_alloca(Size);
  if (Lowest && Block != Lowest)
    return false;
  Lowest = Block;
  Rounds = Rounds + 1;
  Other::leave(Rounds < 1000 ? Jump : Return, Target, 1);
  return true;
}

/// A jump is for one invocation of a function, not for the innermost.
[[gnu::noinline]] static int recurse(int Depth, Buffer Target) {
  Buffer Own;
  if (setjmp(Own))
    return Depth;
  if (Depth == 5)
    Other::leave(Jump, Target, 1);
  return 10 + recurse(Depth + 1, Depth == 2 ? Own : Target);
}

extern "C" void swallow(void (*)());

extern "C" int CHECK() {
  EXPECT(OUTCOME(Other::leave(Return, Target, 3)) == 3);
  EXPECT(OUTCOME(Other::leave(ThrowInt, Target, 3)) == 103);
  EXPECT(OUTCOME(Other::leave(Jump, Target, 0)) == 201);

  int Count = 0;
  EXPECT(OUTCOME(Other::cleanUp(Return, Target, Count)) == 7 && Count == 1);
  EXPECT(OUTCOME(Other::cleanUp(ThrowInt, Target, Count)) == 107 && Count == 2);
  EXPECT(OUTCOME(Other::cleanUp(Jump, Target, Count)) == 207 && Count == 2);

  EXPECT(OUTCOME(Other::catchDouble(ThrowDouble, Target)) == -1);
  EXPECT(OUTCOME(Other::catchDouble(ThrowInt, Target)) == 108);
  EXPECT(OUTCOME(Other::catchDouble(Jump, Target)) == 200);

  EXPECT(Other::afterSetjmp(Jump, nullptr) == -1);
  EXPECT(OUTCOME(Other::afterSetjmp(ThrowInt, Target)) == 109);
  EXPECT(OUTCOME(Other::afterSetjmp(Jump, Target)) == 200);

  volatile int Five = 5;
  EXPECT(keepsValues(Five) == 315);
  EXPECT(recurse(Five - 5, nullptr) == 22);
  // The built-in backend gets these two wrong.
#if !defined(WITH_STOCK) || !defined(RIGHT)
  EXPECT(keepsOldResult() == 11);
  EXPECT(freesStack(Five));
#endif

  // JavaScript may stop a jump, which leaves its record behind.
  swallow([] {
    Buffer Nowhere;
    longjmp(Nowhere, 1);
  });
  EXPECT(Other::catchDouble(Return, nullptr) == 8);
  return 0;
}
