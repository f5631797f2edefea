// RUN: %each-build %s %t | FileCheck %s
// CHECK: main: exit status 0

// FLAGS: -std=c++20

#include "Inputs/expect.h"

#include <exception>

template <typename Function> struct OnExit {
  Function Body;
  ~OnExit() { Body(); }
};

static Tracked *current() {
  try {
    throw;
  } catch (Tracked &E) {
    return &E;
  }
}

static void rethrowKeepsTheObject() {
  try {
    try {
      throw Tracked(1);
    } catch (Tracked &E) {
      EXPECT(current() == &E);
      try {
        throw Tracked(2);
      } catch (...) {
        EXPECT(current()->Value == 2);
      }
      EXPECT(current() == &E && Tracked::Live == 1);
      E.Value = 3;
      throw;
    }
  } catch (Tracked &E) {
    EXPECT(E.Value == 3 && Tracked::Live == 1);
  }
}

static void newExceptionEndsTheHandler() {
  try {
    try {
      throw Tracked(1);
    } catch (...) {
      throw Tracked(2);
    }
  } catch (...) {
    EXPECT(current()->Value == 2 && Tracked::Live == 1);
  }
}

static void destructorRethrowsWhatIsInFlight() {
  try {
    try {
      throw Tracked(1);
    } catch (...) {
      OnExit Check{[] { EXPECT(current()->Value == 1); }};
      throw;
    }
  } catch (Tracked &E) {
    EXPECT(E.Value == 1 && Tracked::Live == 1);
  }
}

static void uncaughtAreCounted() {
  int Deepest = 0;
  try {
    OnExit Outer{[&] {
      EXPECT(std::uncaught_exceptions() == 1 && !std::current_exception());
      try {
        OnExit Inner{[&] { Deepest = std::uncaught_exceptions(); }};
        throw 2;
      } catch (int Value) {
        EXPECT(Value == 2 && std::uncaught_exceptions() == 1);
      }
    }};
    throw 1;
  } catch (int Value) {
    EXPECT(Value == 1 && Deepest == 2);
  }
}

static void pointerOutlivesTheHandler() {
  std::exception_ptr Pointer;
  Tracked *Object = nullptr;
  try {
    throw Tracked(1);
  } catch (Tracked &E) {
    Object = &E;
    Pointer = std::current_exception();
  }
  std::exception_ptr Copy;
  Copy = Pointer;
  Pointer = nullptr;
  EXPECT(Tracked::Live == 1);
  try {
    OnExit Again{[&] {
      EXPECT(throws<Tracked &>([&] { std::rethrow_exception(Copy); }));
    }};
    std::rethrow_exception(Copy);
  } catch (Tracked &E) {
    EXPECT(&E == Object && std::current_exception() == Copy);
  }
}

static void pointerIsMadeWithoutThrowing() {
  std::exception_ptr Pointer = std::make_exception_ptr(Tracked(7));
  try {
    std::rethrow_exception(Pointer);
  } catch (Tracked &E) {
    EXPECT(E.Value == 7);
  }
}

static void nestedAreUnwrapped() {
  int Inner = 0;
  try {
    try {
      throw Tracked(1);
    } catch (...) {
      std::throw_with_nested(Tracked(2));
    }
  } catch (std::nested_exception &Outer) {
    try {
      Outer.rethrow_nested();
    } catch (Tracked &E) {
      Inner = E.Value;
    }
  }
  EXPECT(Inner == 1);
}

static void constructorMayThrow() {
  struct BadStart : Tracked {
    BadStart() { throw 1; }
  };
  EXPECT(throws<int>([] { throw BadStart(); }));
}

static void memoryIsReused() {
  size_t Pages = __builtin_wasm_memory_size(0);
  for (int I = 0; I < 5000; ++I)
    nestedAreUnwrapped();
  EXPECT(__builtin_wasm_memory_size(0) == Pages);
}

int main() {
  void (*const Tests[])() = {rethrowKeepsTheObject,
                             newExceptionEndsTheHandler,
                             destructorRethrowsWhatIsInFlight,
                             uncaughtAreCounted,
                             pointerOutlivesTheHandler,
                             pointerIsMadeWithoutThrowing,
                             nestedAreUnwrapped,
                             constructorMayThrow,
                             memoryIsReused};
  for (auto *Test : Tests) {
    Test();
    EXPECT(Tracked::Live == 0);
    EXPECT(std::uncaught_exceptions() == 0 && !std::current_exception());
  }
}
