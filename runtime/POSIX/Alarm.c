/// alarm. Nothing can interrupt a module, so none can be set.

#include "POSIX.h"
#include <unistd.h>

// POSIX gives these no way to fail. They use that of every other call.
REPLACEABLE unsigned alarm(unsigned Seconds) {
  return Seconds ? failWith(ENOSYS) : 0;
}

REPLACEABLE unsigned ualarm(unsigned Microseconds, unsigned) {
  return Microseconds ? failWith(ENOSYS) : 0;
}
