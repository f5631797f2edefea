/// Scheduling. There is one policy, with one priority.

#include "POSIX.h"
#include <sched.h>

static bool isPolicy(int Policy) {
  return Policy == SCHED_OTHER || Policy == SCHED_FIFO || Policy == SCHED_RR;
}

/// Returns why a process or thread cannot be scheduled so, or zero.
static int check(int Policy, int Priority) {
  if (!isPolicy(Policy) || Priority != 0)
    return EINVAL;
  return Policy == SCHED_OTHER ? 0 : EPERM;
}

static int schedule(pid_t Process, int Policy, int Priority) {
  int Error = isOwnProcess(Process) ? check(Policy, Priority) : ESRCH;
  return Error ? failWith(Error) : 0;
}

REPLACEABLE int sched_get_priority_max(int Policy) {
  return isPolicy(Policy) ? 0 : failWith(EINVAL);
}
REPLACEABLE int sched_get_priority_min(int Policy) {
  return isPolicy(Policy) ? 0 : failWith(EINVAL);
}

REPLACEABLE int sched_getscheduler(pid_t Process) {
  return isOwnProcess(Process) ? SCHED_OTHER : failWith(ESRCH);
}

REPLACEABLE int sched_getparam(pid_t Process, struct sched_param *Setting) {
  *Setting = (struct sched_param){};
  return isOwnProcess(Process) ? 0 : failWith(ESRCH);
}

REPLACEABLE int sched_setparam(pid_t Process,
                               const struct sched_param *Setting) {
  return schedule(Process, SCHED_OTHER, Setting->sched_priority);
}

REPLACEABLE int sched_setscheduler(pid_t Process, int Policy,
                                   const struct sched_param *Setting) {
  return schedule(Process, Policy, Setting->sched_priority);
}

REPLACEABLE int pthread_getschedparam(pthread_t, int *Policy,
                                      struct sched_param *Setting) {
  *Policy = SCHED_OTHER;
  *Setting = (struct sched_param){};
  return 0;
}

REPLACEABLE int pthread_setschedparam(pthread_t, int Policy,
                                      const struct sched_param *Setting) {
  return check(Policy, Setting->sched_priority);
}

REPLACEABLE int pthread_setschedprio(pthread_t, int Priority) {
  return check(SCHED_OTHER, Priority);
}

REPLACEABLE int pthread_attr_getschedpolicy(const pthread_attr_t *restrict,
                                            int *restrict Policy) {
  *Policy = SCHED_OTHER;
  return 0;
}

REPLACEABLE int pthread_attr_setschedpolicy(pthread_attr_t *, int Policy) {
  return Policy == SCHED_OTHER ? 0 : isPolicy(Policy) ? ENOTSUP : EINVAL;
}

// With one policy, to inherit it is to choose it.
REPLACEABLE int pthread_attr_setinheritsched(pthread_attr_t *, int How) {
  return How == PTHREAD_INHERIT_SCHED || How == PTHREAD_EXPLICIT_SCHED ? 0
                                                                       : EINVAL;
}

REPLACEABLE int pthread_attr_getinheritsched(const pthread_attr_t *restrict,
                                             int *restrict How) {
  *How = PTHREAD_INHERIT_SCHED;
  return 0;
}

REPLACEABLE int pthread_attr_getscope(const pthread_attr_t *restrict,
                                      int *restrict Scope) {
  *Scope = PTHREAD_SCOPE_SYSTEM;
  return 0;
}

REPLACEABLE int pthread_attr_setscope(pthread_attr_t *, int Scope) {
  if (Scope == PTHREAD_SCOPE_SYSTEM)
    return 0;
  return Scope == PTHREAD_SCOPE_PROCESS ? ENOTSUP : EINVAL;
}
