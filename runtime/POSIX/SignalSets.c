/// Sets of signals.

#include "Signals.h"

REPLACEABLE int sigemptyset(sigset_t *Set) {
  *Set = 0;
  return 0;
}

REPLACEABLE int sigfillset(sigset_t *Set) {
  *Set = ~0ULL;
  return 0;
}

REPLACEABLE int sigaddset(sigset_t *Set, int Signal) {
  if (!isSignal(Signal))
    return failWith(EINVAL);
  *Set |= onlySignal(Signal);
  return 0;
}

REPLACEABLE int sigdelset(sigset_t *Set, int Signal) {
  if (!isSignal(Signal))
    return failWith(EINVAL);
  *Set &= ~onlySignal(Signal);
  return 0;
}

REPLACEABLE int sigismember(const sigset_t *Set, int Signal) {
  return isSignal(Signal) ? (*Set & onlySignal(Signal)) != 0 : failWith(EINVAL);
}
