/// Timers and the setting of clocks. Nothing can interrupt a module, so no
/// timer can be started.

#include "POSIX.h"
#include <sys/time.h>
#include <time.h>

static bool isIntervalTimer(int Which) {
  return Which == ITIMER_REAL || Which == ITIMER_VIRTUAL ||
         Which == ITIMER_PROF;
}

REPLACEABLE int getitimer(int Which, struct itimerval *Left) {
  if (!isIntervalTimer(Which))
    return failWith(EINVAL);
  *Left = (struct itimerval){};
  return 0;
}

REPLACEABLE int setitimer(int Which, const struct itimerval *New,
                          struct itimerval *Old) {
  if (!isIntervalTimer(Which))
    return failWith(EINVAL);
  if (timerisset(&New->it_value))
    return failWith(ENOSYS);
  if (Old)
    *Old = (struct itimerval){};
  return 0;
}

REPLACEABLE int timer_create(clockid_t, struct sigevent *, timer_t *) {
  return failWith(ENOTSUP);
}
REPLACEABLE int timer_delete(timer_t) { return failWith(EINVAL); }
REPLACEABLE int timer_getoverrun(timer_t) { return failWith(EINVAL); }
REPLACEABLE int timer_gettime(timer_t, struct itimerspec *) {
  return failWith(EINVAL);
}
REPLACEABLE int timer_settime(timer_t, int, const struct itimerspec *,
                              struct itimerspec *) {
  return failWith(EINVAL);
}

REPLACEABLE int clock_settime(clockid_t, const struct timespec *) {
  return failWith(EPERM);
}
REPLACEABLE int settimeofday(const struct timeval *, const struct timezone *) {
  return failWith(EPERM);
}
