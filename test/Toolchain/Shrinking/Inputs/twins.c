// Equal functions, which must still behave as distinct ones.

#include <stdio.h>

#define KEPT [[gnu::noinline]]

static volatile int Seven = 7;

KEPT int castor(int N) { return N * Seven + 1; }
KEPT int pollux(int N) { return N * Seven + 1; }
KEPT int stranger(int N) { return N * Seven + 2; }

// These differ only in what they call.
KEPT int viaCastor(int N) { return castor(N) ^ 5; }
KEPT int viaPollux(int N) { return pollux(N) ^ 5; }
KEPT int viaStranger(int N) { return stranger(N) ^ 5; }

static int (*volatile Pointers[])(int) = {castor, pollux, castor};

int main(void) {
  printf("%d %d %d, ", viaCastor(Seven), viaPollux(Seven), viaStranger(Seven));
  printf("%d %d, ", Pointers[0](1), Pointers[1](2));
  printf("%d %d\n", Pointers[0] == Pointers[1], Pointers[0] == Pointers[2]);
  return 0;
}
