/* Time zones, the CPU's clocks and timers. */

#include_next <time.h>

#ifndef __STACKVM_TIME_H
#define __STACKVM_TIME_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

#ifdef __STACKVM_POSIX
extern const struct __clockid _CLOCK_PROCESS_CPUTIME_ID;
extern const struct __clockid _CLOCK_THREAD_CPUTIME_ID;
#define CLOCK_PROCESS_CPUTIME_ID (&_CLOCK_PROCESS_CPUTIME_ID)
#define CLOCK_THREAD_CPUTIME_ID (&_CLOCK_THREAD_CPUTIME_ID)

extern char *tzname[2];
void tzset(void);

struct sigevent;
int clock_settime(clockid_t, const struct timespec *);
int timer_create(clockid_t, struct sigevent *, timer_t *);
int timer_delete(timer_t);
int timer_getoverrun(timer_t);
int timer_gettime(timer_t, struct itimerspec *);
int timer_settime(timer_t, int, const struct itimerspec *, struct itimerspec *);
#endif

#if defined(__STACKVM_BSD) || defined(_XOPEN_SOURCE)
extern int daylight;
extern long timezone;
#endif

__STACKVM_END

#endif
