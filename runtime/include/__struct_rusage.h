/* Replaces wasi-libc's structure, which has only the times. */

#ifndef __wasilibc___struct_rusage_h
#define __wasilibc___struct_rusage_h

#include <__struct_timeval.h>

struct rusage {
  struct timeval ru_utime, ru_stime;
  long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap;
  long ru_inblock, ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals;
  long ru_nvcsw, ru_nivcsw;
};

#ifdef __cplusplus
extern "C"
#endif
    /* The plain symbol serves objects that have the shorter structure. */
    int getrusage(int, struct rusage *) __asm__("__stackvm_getrusage");

#endif
