/// getrandom.

#include "POSIX.h"
#include <sys/random.h>

REPLACEABLE ssize_t getrandom(void *Buffer, size_t Size, unsigned Flags) {
  if (Flags & ~(GRND_NONBLOCK | GRND_RANDOM))
    return failWith(EINVAL);
  int Error = __wasi_random_get(Buffer, Size);
  return Error ? failWith(Error) : (ssize_t)Size;
}
