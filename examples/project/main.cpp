// Prints the square root of each argument.

#include "root.h"

#include <cstdio>
#include <stdexcept>
#include <string>

int main(int Count, char **Arguments) {
  for (int I = 1; I < Count; ++I) {
    try {
      std::printf("%lu\n", squareRoot(std::stoul(Arguments[I])));
    } catch (const std::logic_error &) {
      std::printf("'%s' is no number\n", Arguments[I]);
    }
  }
}
