/// What <sys/mman.h> offers beyond a module's own memory.

#include "POSIX.h"
#include <sys/mman.h>

// A program cannot keep the host from swapping, so no page is ever locked.
REPLACEABLE int mlock(const void *, size_t) { return failWith(EPERM); }
REPLACEABLE int mlockall(int) { return failWith(EPERM); }
REPLACEABLE int munlock(const void *, size_t) { return 0; }
REPLACEABLE int munlockall(void) { return 0; }

REPLACEABLE int shm_open(const char *, int, mode_t) { return failWith(ENOSYS); }
REPLACEABLE int shm_unlink(const char *) { return failWith(ENOENT); }
