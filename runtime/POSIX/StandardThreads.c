/// C11's <threads.h>, most of which wasi-libc declares and does not define.
/// Its types have the layout of POSIX's.

#include "POSIX.h"
#include <sched.h>
#include <stdlib.h>
#include <threads.h>

static int resultOf(int Error) {
  switch (Error) {
  case 0:
    return thrd_success;
  case EBUSY:
    return thrd_busy;
  case ETIMEDOUT:
    return thrd_timedout;
  case ENOMEM:
    return thrd_nomem;
  default:
    return thrd_error;
  }
}

struct Start {
  thrd_start_t Function;
  void *Argument;
};

static void *start(void *Allocated) {
  struct Start Work = *(struct Start *)Allocated;
  free(Allocated);
  return (void *)(intptr_t)Work.Function(Work.Argument);
}

REPLACEABLE int thrd_create(thrd_t *Thread, thrd_start_t Function,
                            void *Argument) {
  struct Start *Work = malloc(sizeof *Work);
  if (!Work)
    return thrd_nomem;
  *Work = (struct Start){Function, Argument};
  int Error = pthread_create(Thread, nullptr, start, Work);
  if (Error)
    free(Work);
  return resultOf(Error);
}

REPLACEABLE int thrd_join(thrd_t Thread, int *Result) {
  void *Value = nullptr;
  int Error = pthread_join(Thread, &Value);
  if (!Error && Result)
    *Result = (intptr_t)Value;
  return resultOf(Error);
}

REPLACEABLE int thrd_detach(thrd_t Thread) {
  return resultOf(pthread_detach(Thread));
}
REPLACEABLE void thrd_yield(void) { sched_yield(); }
REPLACEABLE void call_once(once_flag *Flag, void (*Function)(void)) {
  pthread_once(Flag, Function);
}

static pthread_mutex_t *mutexOf(mtx_t *Mutex) {
  return (pthread_mutex_t *)Mutex;
}
static pthread_cond_t *conditionOf(cnd_t *Condition) {
  return (pthread_cond_t *)Condition;
}

REPLACEABLE int mtx_init(mtx_t *Mutex, int Kind) {
  pthread_mutexattr_t Attributes;
  pthread_mutexattr_init(&Attributes);
  if (Kind & mtx_recursive)
    pthread_mutexattr_settype(&Attributes, PTHREAD_MUTEX_RECURSIVE);
  return resultOf(pthread_mutex_init(mutexOf(Mutex), &Attributes));
}

REPLACEABLE void mtx_destroy(mtx_t *Mutex) {
  pthread_mutex_destroy(mutexOf(Mutex));
}
REPLACEABLE int mtx_lock(mtx_t *Mutex) {
  return resultOf(pthread_mutex_lock(mutexOf(Mutex)));
}
REPLACEABLE int mtx_trylock(mtx_t *Mutex) {
  return resultOf(pthread_mutex_trylock(mutexOf(Mutex)));
}
REPLACEABLE int mtx_unlock(mtx_t *Mutex) {
  return resultOf(pthread_mutex_unlock(mutexOf(Mutex)));
}

REPLACEABLE int mtx_timedlock(mtx_t *restrict Mutex,
                              const struct timespec *restrict Deadline) {
  return resultOf(pthread_mutex_timedlock(mutexOf(Mutex), Deadline));
}

REPLACEABLE int cnd_init(cnd_t *Condition) {
  return resultOf(pthread_cond_init(conditionOf(Condition), nullptr));
}
REPLACEABLE void cnd_destroy(cnd_t *Condition) {
  pthread_cond_destroy(conditionOf(Condition));
}
REPLACEABLE int cnd_broadcast(cnd_t *Condition) {
  return resultOf(pthread_cond_broadcast(conditionOf(Condition)));
}
REPLACEABLE int cnd_signal(cnd_t *Condition) {
  return resultOf(pthread_cond_signal(conditionOf(Condition)));
}
REPLACEABLE int cnd_wait(cnd_t *Condition, mtx_t *Mutex) {
  return resultOf(pthread_cond_wait(conditionOf(Condition), mutexOf(Mutex)));
}

REPLACEABLE int cnd_timedwait(cnd_t *restrict Condition, mtx_t *restrict Mutex,
                              const struct timespec *restrict Deadline) {
  return resultOf(
      pthread_cond_timedwait(conditionOf(Condition), mutexOf(Mutex), Deadline));
}

REPLACEABLE int tss_create(tss_t *Key, tss_dtor_t Destroy) {
  return resultOf(pthread_key_create(Key, Destroy));
}
REPLACEABLE void tss_delete(tss_t Key) { pthread_key_delete(Key); }
REPLACEABLE int tss_set(tss_t Key, void *Value) {
  return resultOf(pthread_setspecific(Key, Value));
}
