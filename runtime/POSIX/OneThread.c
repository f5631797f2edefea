/// What wasi-libc has only with threads, for programs that have one.

#include "POSIX.h"
#include <limits.h>
#include <semaphore.h>
#include <stdio.h>
#include <time.h>

#ifndef _REENTRANT
// The only thread owns every stream.
REPLACEABLE void flockfile(FILE *) {}
REPLACEABLE int ftrylockfile(FILE *) { return 0; }
REPLACEABLE void funlockfile(FILE *) {}

static volatile int *countOf(sem_t *Semaphore) { return Semaphore->__val; }

static int take(sem_t *Semaphore, int ErrorIfEmpty) {
  if (*countOf(Semaphore) == 0)
    return failWith(ErrorIfEmpty);
  *countOf(Semaphore) -= 1;
  return 0;
}

REPLACEABLE int sem_init(sem_t *Semaphore, int, unsigned Count) {
  if (Count > SEM_VALUE_MAX)
    return failWith(EINVAL);
  *countOf(Semaphore) = Count;
  return 0;
}

REPLACEABLE int sem_destroy(sem_t *) { return 0; }

REPLACEABLE int sem_getvalue(sem_t *restrict Semaphore, int *restrict Count) {
  *Count = *countOf(Semaphore);
  return 0;
}

REPLACEABLE int sem_post(sem_t *Semaphore) {
  if (*countOf(Semaphore) == SEM_VALUE_MAX)
    return failWith(EOVERFLOW);
  *countOf(Semaphore) += 1;
  return 0;
}

REPLACEABLE int sem_trywait(sem_t *Semaphore) {
  return take(Semaphore, EAGAIN);
}
REPLACEABLE int sem_wait(sem_t *Semaphore) { return take(Semaphore, EDEADLK); }

REPLACEABLE int sem_timedwait(sem_t *restrict Semaphore,
                              const struct timespec *restrict Deadline) {
  int Error =
      *countOf(Semaphore)
          ? 0
          : clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, Deadline, nullptr);
  return take(Semaphore, Error ? Error : ETIMEDOUT);
}
#endif
