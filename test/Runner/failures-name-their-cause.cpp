// DEFINE: %{flags} =
// DEFINE: %{prefixes} =
// DEFINE: %{check} = stackvm-c++ -w %{flags} %s -o %t.wasm && sh -c ' \
// DEFINE:   for how in trap divide wild abort assert throw terminate frames calls leaf; \
// DEFINE:   do stackvm-run "$0" $how; echo status $?; done' %t.wasm 2>&1 | \
// DEFINE:   FileCheck %s --check-prefixes=%{prefixes}

// REDEFINE: %{prefixes} = CHECK,NAMES,LINES
// REDEFINE: %{flags} = -O0 -g
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -g
// RUN: %{check}
// REDEFINE: %{prefixes} = CHECK,NAMES
// REDEFINE: %{flags} = -O2 -Wl,--no-demangle
// RUN: %{check}
// REDEFINE: %{prefixes} = CHECK
// REDEFINE: %{flags} = -O2 -Wl,--strip-all
// RUN: %{check}

#include <cassert>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <stdexcept>

static volatile int Zero;

namespace shapes {

[[gnu::always_inline]] static inline void inner() { __builtin_trap(); }

// CHECK:      .wasm: trap: unreachable
// LINES-NEXT: at {{.*}}inner{{.*}}cause.cpp:[[#@LINE-3]]:{{[0-9]+}}, inlined)
// NAMES-NEXT: at shapes::outer(int)
// LINES-SAME: cause.cpp:[[#@LINE+2]]:
// CHECK:      status 134
[[gnu::noinline]] void outer(int) { inner(); }

} // namespace shapes

// CHECK-NEXT: trap: divide by zero
// CHECK:      status 134
// CHECK-NEXT: trap: memory access out of bounds
// CHECK:      status 134
// CHECK-NEXT: trap: abort{{$}}
// CHECK:      status 134
// CHECK-NEXT: Assertion failed: Zero
// CHECK-NEXT: trap: abort
// NAMES-SAME: an assertion failed
// CHECK:      status 134
// CHECK-NEXT: uncaught exception of type {{.*}}runtime_error: the reason
// NAMES-NEXT: trap: uncaught exception
// CHECK:      status 134
// CHECK:      trap: abort
// NAMES-SAME: std::terminate was called
// CHECK:      status 134

// CHECK-NEXT: trap: stack overflow: the stack's 8192 KB are used up
// NAMES-NEXT: at frames(int)
// NAMES:      this frame repeats
// CHECK:      status 134
[[gnu::noinline]] int frames(int Depth) {
  volatile char Room[4096];
  Room[0] = static_cast<char>(Depth);
  return frames(Depth + 1) + Room[0];
}

// CHECK-NEXT: trap: stack overflow
// CHECK:      status 134
[[gnu::noinline]] int calls(int Depth) {
  int Below = Zero ? 0 : calls(Depth + 1);
  Zero = Below;
  return Below;
}

// CHECK-NEXT: trap: stack overflow
// NAMES-NEXT: at leaf()
// CHECK:      status 134
[[gnu::noinline]] int leaf() {
  volatile char Room[9 << 20];
  Room[Zero] = 1;
  return Room[0];
}

int main(int, char **Words) {
  auto Is = [&](const char *How) { return std::strcmp(Words[1], How) == 0; };
  if (Is("trap"))
    shapes::outer(Zero);
  if (Is("divide"))
    return Words[1][0] / Zero;
  if (Is("wild"))
    return *reinterpret_cast<volatile int *>(0xfffffff0);
  if (Is("abort"))
    std::abort();
  if (Is("assert"))
    assert(Zero);
  if (Is("throw"))
    throw std::runtime_error("the reason");
  if (Is("terminate"))
    std::terminate();
  if (Is("frames"))
    return frames(0);
  return Is("calls") ? calls(0) : leaf();
}
