// A longjmp passes every kind of frame that would stop an exception, and an
// exception still ends the program there, as the current one.
// RUN: stackvm-c++ -O0 %s -o %t.O0.wasm && stackvm-run %t.O0.wasm
// RUN: stackvm-c++ -O2 %s -o %t.O2.wasm && stackvm-run %t.O2.wasm
// RUN: stackvm-c++ -O2 -flto %s -o %t.lto.wasm && stackvm-run %t.lto.wasm
// FLAGS: -wasm-enable-eh -wasm-enable-sjlj

#include <csetjmp>
#include <cstdlib>
#include <exception>
#include <initializer_list>

// NOLINTBEGIN(modernize-avoid-setjmp-longjmp, bugprone-empty-catch)
static std::jmp_buf Back;
static void jump() { std::longjmp(Back, 3); }
static void fail() { throw 7; }
static void (*volatile Callback)() = jump;

static void plain() noexcept { Callback(); }

static void withHandler() noexcept {
  try {
    Callback();
  } catch (char) {
  }
}

static void fromHandler() noexcept {
  try {
    fail();
  } catch (int) {
    Callback();
  }
}

static void fromDestructor() {
  struct Jumper {
    ~Jumper() { Callback(); }
  } Object;
}

static bool jumpsOutOf(void (*volatile Function)()) {
  if (int Code = setjmp(Back))
    return Code == 3;
  Function();
  return false;
}
// NOLINTEND(modernize-avoid-setjmp-longjmp, bugprone-empty-catch)

int main() {
  for (auto *Function : {+plain, +withHandler, +fromHandler})
    if (!jumpsOutOf(Function))
      return 1;
  if (!jumpsOutOf(fromDestructor))
    return 2;
  std::set_terminate([] {
    try {
      throw;
    } catch (int Code) {
      std::_Exit(Code != 7);
    }
  });
  Callback = fail;
  withHandler();
  return 3;
}
