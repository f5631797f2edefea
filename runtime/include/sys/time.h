/* Interval timers, and the times of open files and of links. */

#include_next <sys/time.h>

#ifndef __STACKVM_SYS_TIME_H
#define __STACKVM_SYS_TIME_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

struct itimerval {
  struct timeval it_interval, it_value;
};

int getitimer(int, struct itimerval *);
int setitimer(int, const struct itimerval *, struct itimerval *);

#ifdef __STACKVM_BSD
int futimes(int, const struct timeval[2]);
int lutimes(const char *, const struct timeval[2]);
int settimeofday(const struct timeval *, const struct timezone *);
#endif

__STACKVM_END

#endif
