// RUN: %each-build %s %t -Wl,--max-memory=4194304 | FileCheck %s
// CHECK: main: exit status 0

#include "Inputs/expect.h"

#include <new>

static void *volatile Sink;
static int HandlerCalls;

int main() {
  constexpr size_t TooMuch = 1 << 23;
  for (size_t Alignment = 1; Alignment <= 4096; Alignment *= 2) {
    Sink = operator new(3, std::align_val_t(Alignment));
    EXPECT((size_t)Sink % Alignment == 0);
    operator delete(Sink, std::align_val_t(Alignment));
  }
  EXPECT(throws<std::bad_alloc &>(
      [] { Sink = operator new(TooMuch, std::align_val_t(64)); }));

  std::set_new_handler([] {
    if (++HandlerCalls == 3)
      throw std::bad_alloc();
  });
  Sink = new (std::nothrow) char[TooMuch];
  EXPECT(!Sink && HandlerCalls == 3);
  std::set_new_handler(nullptr);

  // Each exception below is thrown with no heap left, so from the reserve.
  for (size_t Size = TooMuch; Size; Size /= 2)
    while (void *Block = malloc(Size))
      Sink = Block;
  for (int I = 0; I < 100; ++I)
    EXPECT(throws<std::bad_alloc &>([] {
      try {
        Sink = new int;
      } catch (...) {
        throw;
      }
    }));
}
