/// Setting the times of an open file or of a link, in microseconds.

#include "POSIX.h"
#include <sys/stat.h>
#include <sys/time.h>

/// Fills \p Exact. No \p Times stand for the present.
static bool convert(const struct timeval Times[2], struct timespec Exact[2]) {
  for (int I = 0; I < 2; ++I) {
    if (!Times)
      Exact[I] = (struct timespec){.tv_nsec = UTIME_NOW};
    else if (Times[I].tv_usec >= 0 && Times[I].tv_usec < 1000000)
      Exact[I] = (struct timespec){Times[I].tv_sec, Times[I].tv_usec * 1000};
    else
      return false;
  }
  return true;
}

REPLACEABLE int futimes(int Descriptor, const struct timeval Times[2]) {
  struct timespec Exact[2];
  return convert(Times, Exact) ? futimens(Descriptor, Exact) : failWith(EINVAL);
}

REPLACEABLE int lutimes(const char *Path, const struct timeval Times[2]) {
  struct timespec Exact[2];
  return convert(Times, Exact)
             ? utimensat(AT_FDCWD, Path, Exact, AT_SYMLINK_NOFOLLOW)
             : failWith(EINVAL);
}
