// RUN: %{both-levels} %s %t
// RUN: %{both-levels} %s %t -fno-exceptions
// RUN: %{both-levels} %s %t -fno-exceptions -flto

#include "../Runtime/Inputs/expect.h"

#include <new>

static volatile int Calls;
static void *volatile Sink;

void *operator new(size_t Size) {
  Calls = Calls + 1;
  return malloc(Size);
}
void *operator new(size_t Size, std::align_val_t Alignment) {
  Calls = Calls + 10;
  return aligned_alloc(static_cast<size_t>(Alignment), Size);
}

int main() {
  int Before = Calls;
  Sink = operator new(8, std::nothrow);
  Sink = operator new[](8, std::nothrow);
  Sink = operator new(64, std::align_val_t(64), std::nothrow);
  Sink = operator new[](64, std::align_val_t(64), std::nothrow);
  EXPECT(Calls == Before + 22);
#ifdef __cpp_exceptions
  EXPECT(throws<int>([] { throw 1; }));
#endif
}
