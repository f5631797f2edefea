/// pthread_exit and thrd_exit. ThreadStart.h has the idea.

#include "ThreadStart.h"
#include <stdlib.h>
#include <threads.h>

#if defined(_REENTRANT) && defined(__wasm_exception_handling__)
#include <setjmp.h>

struct Start {
  void *(*Function)(void *);
  void *Argument;
};

static thread_local jmp_buf *Exit;
static thread_local void *ExitValue;

/// The main thread, too, may leave. It then waits for these others.
static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t OneEnded = PTHREAD_COND_INITIALIZER;
static int Running;

static void count(int Change) {
  lock(&Lock);
  Running += Change;
  pthread_cond_signal(&OneEnded);
  unlock(&Lock);
}

static void *start(void *Allocated) {
  struct Start Work = *(struct Start *)Allocated;
  free(Allocated);
  jmp_buf Here;
  Exit = &Here;
  if (!setjmp(Here))
    ExitValue = Work.Function(Work.Argument);
  count(-1);
  return ExitValue;
}

int __stackvm_create_leavable_thread(pthread_t *restrict Thread,
                                     const pthread_attr_t *restrict Attributes,
                                     void *Function(void *),
                                     void *restrict Argument) {
  struct Start *Work = malloc(sizeof *Work);
  if (!Work)
    return EAGAIN;
  *Work = (struct Start){Function, Argument};
  count(1);
  int Error = __real_pthread_create(Thread, Attributes, start, Work);
  if (Error) {
    free(Work);
    count(-1);
  }
  return Error;
}

[[noreturn]] static void endThread(void *Value) {
  if (Exit) {
    ExitValue = Value;
    longjmp(*Exit, 1);
  }
  lock(&Lock);
  while (Running)
    pthread_cond_wait(&OneEnded, &Lock);
  unlock(&Lock);
  exit(0);
}
#elif !defined(_REENTRANT)
[[noreturn]] static void endThread(void *) { exit(0); }
#endif

#if defined(__wasm_exception_handling__) || !defined(_REENTRANT)
[[noreturn]] static void leave(void *Value) {
  // The handlers of `pthread_cleanup_push` are in frames that the jump drops,
  // so they run first. Pushing one more is the way to find their list.
  struct __ptcb Probe = {};
  _pthread_cleanup_push(&Probe, nullptr, nullptr);
  _pthread_cleanup_pop(&Probe, false);
  for (struct __ptcb *Handler = Probe.__next; Handler;
       Handler = Handler->__next)
    _pthread_cleanup_pop(Handler, true);
  endThread(Value);
}

REPLACEABLE void pthread_exit(void *Value) { leave(Value); }
REPLACEABLE void thrd_exit(int Value) { leave((void *)(intptr_t)Value); }
#endif
