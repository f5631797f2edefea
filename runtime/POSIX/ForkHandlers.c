/// pthread_atfork.

#include "POSIX.h"

// The handlers are to run at each fork, and there is none.
REPLACEABLE int pthread_atfork(void (*)(void), void (*)(void), void (*)(void)) {
  return 0;
}
