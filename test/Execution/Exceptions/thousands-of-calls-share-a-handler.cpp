// The handler's phi has more inputs than other phis are allowed.
// RUN: %check %s -O1
// FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh

static volatile int Failing = 2077;

[[gnu::noinline]] static void attempt(int Step) {
  if (Step == Failing)
    throw Step;
}

#define SEVEN(Code) Code Code Code Code Code Code Code

int main() {
  int Step = 0;
  try {
    // NOLINTNEXTLINE(bugprone-macro-repeated-side-effects): that is its job.
    SEVEN(SEVEN(SEVEN(SEVEN(attempt(++Step);))))
  } catch (int) {
    return Step != Failing;
  }
  return 1;
}
