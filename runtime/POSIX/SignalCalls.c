/// POSIX's calls that handle, block, send and wait for signals.

#include "Signals.h"
#include <time.h>

REPLACEABLE int sigaction(int Signal, const struct sigaction *New,
                          struct sigaction *Old) {
  return __stackvm_set_action(Signal, New, Old);
}

REPLACEABLE int siginterrupt(int Signal, int Interrupts) {
  struct sigaction Action;
  if (__stackvm_set_action(Signal, nullptr, &Action))
    return -1;
  Action.sa_flags =
      (Action.sa_flags & ~SA_RESTART) | (Interrupts ? 0 : SA_RESTART);
  return __stackvm_set_action(Signal, &Action, nullptr);
}

// Handlers run on their caller's stack.
REPLACEABLE int sigaltstack(const stack_t *New, stack_t *Old) {
  if (New && New->ss_flags != SS_DISABLE)
    return failWith(ENOSYS);
  if (Old)
    *Old = (stack_t){.ss_flags = SS_DISABLE};
  return 0;
}

static int changeMask(int How, const sigset_t *Set, sigset_t *Old) {
  sigset_t Before = __stackvm_blocked_signals(), After = Before;
  if (Set && How == SIG_BLOCK)
    After |= *Set;
  else if (Set && How == SIG_UNBLOCK)
    After &= ~*Set;
  else if (Set && How == SIG_SETMASK)
    After = *Set;
  else if (Set)
    return EINVAL;
  if (Old)
    *Old = Before;
  __stackvm_block_signals(After);
  return 0;
}

REPLACEABLE int pthread_sigmask(int How, const sigset_t *Set, sigset_t *Old) {
  return changeMask(How, Set, Old);
}

REPLACEABLE int sigprocmask(int How, const sigset_t *Set, sigset_t *Old) {
  return changeMask(How, Set, Old) ? failWith(EINVAL) : 0;
}

REPLACEABLE int sigpending(sigset_t *Set) {
  *Set = __stackvm_pending_signals();
  return 0;
}

static int sendToProcess(pid_t Process, int Signal) {
  if (Signal && !isSignal(Signal))
    return failWith(EINVAL);
  if (!isOwnProcess(Process) && Process != -ownProcess())
    return failWith(ESRCH);
  return __stackvm_send_signal(Signal, /*ToAnyThread=*/true);
}

REPLACEABLE int kill(pid_t Process, int Signal) {
  return sendToProcess(Process, Signal);
}

REPLACEABLE int killpg(pid_t Group, int Signal) {
  return Group < 0 ? failWith(EINVAL) : sendToProcess(-Group, Signal);
}

// One thread cannot interrupt another.
REPLACEABLE int pthread_kill(pthread_t Thread, int Signal) {
  if (Signal && !pthread_equal(Thread, pthread_self()))
    return isSignal(Signal) ? ENOSYS : EINVAL;
  return __stackvm_send_signal(Signal, /*ToAnyThread=*/false) ? errno : 0;
}

/// Another thread may send a signal, so one that waits looks this often.
static const struct timespec Nap = {.tv_nsec = 5000000};

static int suspend(sigset_t Mask) {
  sigset_t Before = __stackvm_blocked_signals();
  bool Handled;
  while (!(Handled = __stackvm_block_signals(Mask)) && HasThreads)
    nanosleep(&Nap, nullptr);
  __stackvm_block_signals(Before);
  // With one thread, the wait would never end.
  return failWith(Handled ? EINTR : EDEADLK);
}

REPLACEABLE int sigsuspend(const sigset_t *Mask) { return suspend(*Mask); }

static long long nanoseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * 1000000000 + Now.tv_nsec;
}

static int await(sigset_t Wanted, siginfo_t *Details,
                 const struct timespec *Limit) {
  if (Limit &&
      (Limit->tv_sec < 0 || Limit->tv_nsec < 0 || Limit->tv_nsec >= 1000000000))
    return failWith(EINVAL);
  for (long long Start = nanoseconds();; nanosleep(&Nap, nullptr)) {
    int Signal = __stackvm_take_signal(Wanted, Details);
    if (Signal)
      return Signal;
    if (!Limit && !HasThreads)
      return failWith(EDEADLK);
    if (Limit && nanoseconds() - Start >= Limit->tv_sec * 1e9 + Limit->tv_nsec)
      return failWith(EAGAIN);
  }
}

REPLACEABLE int sigtimedwait(const sigset_t *Wanted, siginfo_t *Details,
                             const struct timespec *Limit) {
  return await(*Wanted, Details, Limit);
}

REPLACEABLE int sigwaitinfo(const sigset_t *Wanted, siginfo_t *Details) {
  return await(*Wanted, Details, nullptr);
}

REPLACEABLE int sigwait(const sigset_t *Wanted, int *Signal) {
  int Taken = await(*Wanted, nullptr, nullptr);
  if (Taken < 0)
    return errno;
  *Signal = Taken;
  return 0;
}
