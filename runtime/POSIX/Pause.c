/// pause. A signal that is not blocked is handled by the thread that sends it,
/// so none is ever left to end this wait.

#include "POSIX.h"
#include <unistd.h>

REPLACEABLE int pause(void) {
  // A thread may well be put to rest while others work.
  while (HasThreads)
    sleep(3600);
  return failWith(EDEADLK);
}
