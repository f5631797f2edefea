/// The older ways to ask for aligned memory.

#include "POSIX.h"
#include <limits.h>
#include <stdlib.h>

REPLACEABLE void *memalign(size_t Alignment, size_t Size) {
  return aligned_alloc(Alignment, Size);
}

REPLACEABLE void *valloc(size_t Size) { return aligned_alloc(PAGESIZE, Size); }
