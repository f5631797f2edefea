#include "root.h"

unsigned long squareRoot(unsigned long Number) {
  unsigned long Root = 0;
  while (Root + 1 <= Number / (Root + 1))
    ++Root;
  return Root;
}
