/// Running a command, for which WASI has no shell.

#include "POSIX.h"
#include <stdlib.h>

// A null command asks whether there is a shell.
REPLACEABLE int system(const char *Command) {
  return Command ? failWith(ENOSYS) : 0;
}
