/// What <pthread.h> declares about a thread, and WASI does not keep.

#include "POSIX.h"

REPLACEABLE int pthread_setname_np(pthread_t, const char *) { return ENOSYS; }
REPLACEABLE int pthread_getname_np(pthread_t, char *, size_t) { return ENOSYS; }
REPLACEABLE int pthread_getcpuclockid(pthread_t, clockid_t *) { return ENOENT; }

/// POSIX makes the level a hint, which only has to be given back.
static int Concurrency;

REPLACEABLE int pthread_getconcurrency(void) { return Concurrency; }

REPLACEABLE int pthread_setconcurrency(int Level) {
  if (Level < 0)
    return EINVAL;
  Concurrency = Level;
  return 0;
}

// The handlers are to run at each fork, and there is none.
REPLACEABLE int pthread_atfork(void (*)(void), void (*)(void), void (*)(void)) {
  return 0;
}
