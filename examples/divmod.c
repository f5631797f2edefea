// Under the multi-value ABI, which the next line selects for scripts/run, a
// struct comes back as one result for each field and never touches memory.
//
// FLAGS: -mattr=+multivalue -target-abi=experimental-mv

#include <stdio.h>

struct DivMod {
  int Quotient;
  int Remainder;
};

__attribute__((noinline)) struct DivMod divmod(int Dividend, int Divisor) {
  return (struct DivMod){Dividend / Divisor, Dividend % Divisor};
}

// Volatile, so that the optimiser cannot work out the answer by itself.
static volatile int Inputs[] = {47, 5};

int main(void) {
  int Dividend = Inputs[0];
  int Divisor = Inputs[1];
  struct DivMod Result = divmod(Dividend, Divisor);
  printf("%d / %d = %d remainder %d\n", Dividend, Divisor, Result.Quotient,
         Result.Remainder);
  return 0;
}
