// A tail call makes a small result share the fields of a larger one. The memory
// after the small one is still not its callers' to store back.
// RUN: %check %s
// FLAGS: -mattr=+tail-call -O2

#include <new>

namespace {

struct Position {
  int Line, Column;
};

struct Token {
  Position Start;
  int Count;
};

} // namespace

static volatile int One = 1;
static Token Current;

[[gnu::noinline]] static Position next(int N) {
  ++Current.Count;
  return {N, N * 2};
}

[[gnu::noinline]] static Token first(int N) {
  Token Made;
  Made.Count = N;
  new (&Made.Start) Position(next(N));
  return Made;
}

int main() {
  Token A = first(One), B = first(One + 1);
  Current.Count = 10;
  new (&Current.Start) Position(next(One));
  return A.Start.Column + B.Start.Line + A.Count + B.Count != 7 ||
         Current.Count != 11 || Current.Start.Column != 2;
}
