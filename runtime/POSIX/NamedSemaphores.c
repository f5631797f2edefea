/// Semaphores that processes would share by name.

#include "POSIX.h"
#include <semaphore.h>

REPLACEABLE sem_t *sem_open(const char *, int, ...) { return nullWith(ENOSYS); }
REPLACEABLE int sem_close(sem_t *) { return failWith(EINVAL); }
REPLACEABLE int sem_unlink(const char *) { return failWith(ENOENT); }
