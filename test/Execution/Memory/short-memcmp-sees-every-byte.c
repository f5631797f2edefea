// Short comparisons for equality become loads, which may overlap.
// RUN: %check %s -O2

#include <string.h>

static char Left[20], Right[20];

#define EXPECT_SIZE(Size)                                                      \
  for (int I = 0; I != sizeof Right; ++I) {                                    \
    *(volatile char *)&Right[I] = 1;                                           \
    if ((memcmp(Left + 1, Right + 1, Size) == 0) != (I < 1 || I > (Size)))     \
      return Size;                                                             \
    *(volatile char *)&Right[I] = 0;                                           \
  }

int main(void) {
  *(volatile char *)Left = 0;
  EXPECT_SIZE(3)
  EXPECT_SIZE(6)
  EXPECT_SIZE(8)
  EXPECT_SIZE(11)
  EXPECT_SIZE(16)
  EXPECT_SIZE(17)
  return 0;
}
