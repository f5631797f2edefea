/// What the program has used. wasi-libc's counts the time that it slept, too.

#include "POSIX.h"
#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

/// Fills the first \p Size bytes of \p Usage.
static int measure(int Who, void *Usage, size_t Size) {
  struct rusage Used = {};
  if (Who == RUSAGE_SELF) {
    clock_t Time = clock();
    Used.ru_utime.tv_sec = Time / CLOCKS_PER_SEC;
    Used.ru_utime.tv_usec = Time % CLOCKS_PER_SEC / (CLOCKS_PER_SEC / 1000000);
    // Memory never shrinks, so its size is its peak.
    Used.ru_maxrss = pagesInUse() * (PAGESIZE / 1024);
  } else if (Who != RUSAGE_CHILDREN) {
    return failWith(EINVAL);
  }
  memcpy(Usage, &Used, Size);
  return 0;
}

REPLACEABLE int getrusage(int Who, struct rusage *Usage) {
  return measure(Who, Usage, sizeof *Usage);
}

/// For objects that were compiled with wasi-libc's own `struct rusage`.
int measureTimes(int Who, void *Usage) __asm__("getrusage");
REPLACEABLE int measureTimes(int Who, void *Usage) {
  return measure(Who, Usage, 2 * sizeof(struct timeval));
}
