// RUN: %{both-levels} %s %t

#include <math.h>

static float (*volatile Fused)(float, float, float) = fmaf;

int main(void) {
  // The sum falls just short of halfway between two subnormal numbers.
  return Fused(0x1.000002p-75f, 0x1.fffffcp-76f, 0x1.000004p-127f) !=
         0x1.000004p-127f;
}
