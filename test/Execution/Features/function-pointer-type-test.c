// ref.test tells a function pointer's type as the ABI lowers it.
//
// REQUIRES: recent-node
// RUN: %check %s
// FLAGS: -mattr=+gc

typedef struct {
  int First, Second;
} Pair;

static void nothing(void) {}
static int mixed(char C, double D) { return C + (int)D; }
static __int128 wide(__int128 X) { return X; }
static Pair pair(float F) { return (Pair){(int)F, 0}; }

static void *volatile Functions[] = {nothing, mixed, wide, pair};

#define IS(Type, I)                                                            \
  __builtin_wasm_test_function_pointer_signature(                              \
      (__typeof__(Type) *)Functions[I])

int main(void) {
  for (int I = 0; I < 4; ++I) {
    int Matches = IS(nothing, I) | IS(mixed, I) << 1 | IS(wide, I) << 2 |
                  IS(pair, I) << 3;
    if (Matches != 1 << I)
      return 1 + I;
  }
  return 0;
}
