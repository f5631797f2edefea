/// BSD's lock of a whole file. WASI has no lock that other processes would see.

#include "POSIX.h"
#include <sys/file.h>

REPLACEABLE int flock(int Descriptor, int) {
  return failOn(Descriptor, ENOLCK);
}
