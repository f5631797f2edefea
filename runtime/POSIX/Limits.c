/// A program's limits and its priority, none of which it can change.

#include "POSIX.h"
#include <sys/resource.h>

/// The linker defines these.
extern char __stack_low[], __stack_high[];

static rlim_t limitOf(int Resource) {
  switch (Resource) {
  case RLIMIT_STACK:
    return (uintptr_t)__stack_high - (uintptr_t)__stack_low;
  case RLIMIT_NOFILE:
    return DescriptorLimit;
  case RLIMIT_CORE:
  case RLIMIT_MEMLOCK:
    return 0;
  default:
    return RLIM_INFINITY;
  }
}

static bool isResource(int Resource) {
  return Resource >= 0 && Resource < RLIM_NLIMITS;
}

REPLACEABLE int getrlimit(int Resource, struct rlimit *Limit) {
  if (!isResource(Resource))
    return failWith(EINVAL);
  Limit->rlim_cur = Limit->rlim_max = limitOf(Resource);
  return 0;
}

// Nothing would enforce a lower limit, so that is refused like a higher one.
REPLACEABLE int setrlimit(int Resource, const struct rlimit *Limit) {
  if (!isResource(Resource) || Limit->rlim_cur > Limit->rlim_max)
    return failWith(EINVAL);
  rlim_t Fixed = limitOf(Resource);
  return Limit->rlim_cur == Fixed && Limit->rlim_max == Fixed ? 0
                                                              : failWith(EPERM);
}

static int findSelf(int Kind, id_t Who) {
  if (Kind != PRIO_PROCESS && Kind != PRIO_PGRP && Kind != PRIO_USER)
    return failWith(EINVAL);
  id_t Own = Kind == PRIO_USER ? ownUser() : (id_t)ownProcess();
  return Who == 0 || Who == Own ? 0 : failWith(ESRCH);
}

REPLACEABLE int getpriority(int Kind, id_t Who) { return findSelf(Kind, Who); }

REPLACEABLE int setpriority(int Kind, id_t Who, int Priority) {
  if (findSelf(Kind, Who))
    return -1;
  return Priority ? failWith(EACCES) : 0;
}
