/* Ending a thread early, and its scheduling. */

#include_next <pthread.h>

#ifndef __STACKVM_PTHREAD_H
#define __STACKVM_PTHREAD_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

__attribute__((__noreturn__)) void pthread_exit(void *);
int pthread_cancel(pthread_t);
int pthread_attr_getschedparam(const pthread_attr_t *, struct sched_param *);
int pthread_attr_setschedparam(pthread_attr_t *, const struct sched_param *);
int pthread_getschedparam(pthread_t, int *, struct sched_param *);
int pthread_setschedparam(pthread_t, int, const struct sched_param *);

/* This tells the link that the object was compiled with -pthread. */
#if defined(_REENTRANT) && defined(__wasm_atomics__)
__attribute__((__weak__)) char __stackvm_compiled_for_threads = 0;
#endif

__STACKVM_END

#endif
