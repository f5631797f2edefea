/// times. wasi-libc's counts in nanoseconds, not in the ticks of `sysconf`.

#include "POSIX.h"
#include <sys/times.h>
#include <time.h>

REPLACEABLE clock_t times(struct tms *Used) {
  struct timespec Now;
  if (clock_gettime(CLOCK_MONOTONIC, &Now))
    return -1;
  if (Used)
    *Used =
        (struct tms){.tms_utime = clock() / (CLOCKS_PER_SEC / TicksPerSecond)};
  return Now.tv_sec * TicksPerSecond +
         Now.tv_nsec / (1000000000 / TicksPerSecond);
}
