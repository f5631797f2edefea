/// Locking in a program without threads.
///
/// wasi-libc's stubs take a recursive mutex for a plain one, and a plain one
/// for a recursive one. They also report that they have joined a thread.

#ifndef _REENTRANT

#include <errno.h>
#include <limits.h>
#include <pthread.h>

// Where musl, whose `pthread_mutex_init` and `_unlock` are used, keeps these.
enum { TypeField = 0, CountField = 5, TypeMask = 3 };

int pthread_mutex_trylock(pthread_mutex_t *Mutex) {
  int *Count = &Mutex->__u.__i[CountField];
  int Type = Mutex->__u.__i[TypeField] & TypeMask;
  if (*Count != 0 && Type != PTHREAD_MUTEX_RECURSIVE)
    return EBUSY;
  if (*Count == INT_MAX)
    return EAGAIN;
  ++*Count;
  return 0;
}

/// Only the caller can hold the mutex, so waiting would never end.
int pthread_mutex_lock(pthread_mutex_t *Mutex) {
  int Result = pthread_mutex_trylock(Mutex);
  return Result == EBUSY ? EDEADLK : Result;
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict Mutex,
                            const struct timespec *restrict) {
  return pthread_mutex_lock(Mutex);
}

int pthread_join(pthread_t Thread, void **) {
  return Thread == pthread_self() ? EDEADLK : ESRCH;
}

#endif
