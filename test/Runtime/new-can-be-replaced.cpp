// RUN: %each-build %s %t | FileCheck %s
// CHECK: main: exit status 0

#include "Inputs/expect.h"

#include <new>
#include <string>

static volatile int Allocations, Releases;
static volatile bool Refuse;
static char *volatile Sink;

void *operator new(size_t Size) {
  if (Refuse)
    throw std::bad_alloc();
  Allocations = Allocations + 1;
  return malloc(Size);
}

void operator delete(void *Memory) noexcept {
  Releases = Releases + 1;
  free(Memory);
}

int main() {
  Sink = new char[8];
  delete[] Sink;
  Sink = new (std::nothrow) char;
  delete Sink;
  EXPECT(std::to_string(1234567890123456789LL).size() == 19);
  EXPECT(Allocations == 3 && Releases == 3);

  Refuse = true;
  Sink = new (std::nothrow) char[8];
  EXPECT(!Sink);
  EXPECT(throws<std::bad_alloc &>(
      [] { (void)std::to_string(1234567890123456789LL); }));
}
