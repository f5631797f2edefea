/// How `pthread_exit`, which wasi-libc lacks, leaves a thread.
///
/// The C library ends a thread only when its start function returns. So in a
/// program that uses `pthread_exit`, each thread starts in a function that
/// calls `setjmp`, and returns when `pthread_exit` jumps back. Other programs
/// link neither, and so have no exception instruction on that account.

#ifndef STACKVM_RUNTIME_THREADSTART_H
#define STACKVM_RUNTIME_THREADSTART_H

#include "POSIX.h"

typedef int ThreadCreator(pthread_t *restrict Thread,
                          const pthread_attr_t *restrict Attributes,
                          void *Function(void *), void *restrict Argument);

ThreadCreator __real_pthread_create;

/// This is null unless `pthread_exit` is linked.
__attribute__((weak)) ThreadCreator __stackvm_create_leavable_thread;

#endif
