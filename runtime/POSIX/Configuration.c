/// sysconf. wasi-libc's knows of one processor, and of no limit to descriptors.

#include "POSIX.h"
#include <limits.h>
#include <unistd.h>

long __real_sysconf(int Name);

REPLACEABLE long sysconf(int Name) {
  enum { MostPages = UINTPTR_MAX / PAGESIZE + 1 };
  switch (Name) {
  case _SC_NPROCESSORS_CONF:
  case _SC_NPROCESSORS_ONLN:
    return HasThreads ? askHostOr(HostProcessorCount, 1) : 1;
  case _SC_OPEN_MAX:
    return DescriptorLimit;
  case _SC_PHYS_PAGES:
    return MostPages;
  case _SC_AVPHYS_PAGES:
    return MostPages - pagesInUse();
  default:
    return __real_sysconf(Name);
  }
}
