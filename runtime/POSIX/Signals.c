/// The state of signals, their delivery, and the two calls of standard C. These
/// replace wasi-libc's, which can neither block a signal nor describe one.

#include "Signals.h"
#include <stdlib.h>

static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
static struct sigaction Actions[NSIG];
static sigset_t PendingForAny;
static thread_local sigset_t Blocked, PendingHere;

// SIG_IGN and SIG_ERR are the addresses of these.
REPLACEABLE void __SIG_IGN(int) {}
REPLACEABLE void __SIG_ERR(int) { __builtin_trap(); }

static bool isIgnored(int Signal, const struct sigaction *Action) {
  // Nothing could make a stopped program continue, so a request to stop is
  // dropped, as it is for a process that has lost its shell.
  sigset_t ByDefault = onlySignal(SIGCHLD) | onlySignal(SIGCONT) |
                       onlySignal(SIGURG) | onlySignal(SIGWINCH) |
                       onlySignal(SIGTSTP) | onlySignal(SIGTTIN) |
                       onlySignal(SIGTTOU);
  return Action->sa_handler == SIG_IGN ||
         (Action->sa_handler == SIG_DFL && (ByDefault & onlySignal(Signal)));
}

int __stackvm_set_action(int Signal, const struct sigaction *New,
                         struct sigaction *Old) {
  if (!isSignal(Signal) || (New && (Signal == SIGKILL || Signal == SIGSTOP)))
    return failWith(EINVAL);
  lock(&Lock);
  struct sigaction Before = Actions[Signal];
  if (New) {
    Actions[Signal] = *New;
    if (isIgnored(Signal, New)) {
      PendingForAny &= ~onlySignal(Signal);
      PendingHere &= ~onlySignal(Signal);
    }
  }
  unlock(&Lock);
  if (Old)
    *Old = Before;
  return 0;
}

sigset_t __stackvm_blocked_signals(void) { return Blocked; }

sigset_t __stackvm_pending_signals(void) {
  lock(&Lock);
  sigset_t Pending = PendingForAny | PendingHere;
  unlock(&Lock);
  return Pending;
}

int __stackvm_take_signal(sigset_t Wanted, siginfo_t *Details) {
  lock(&Lock);
  sigset_t *From = PendingHere & Wanted ? &PendingHere : &PendingForAny;
  int Signal = __builtin_ffsll(*From & Wanted);
  if (Signal)
    *From &= ~onlySignal(Signal);
  unlock(&Lock);
  if (Signal && Details)
    *Details = (siginfo_t){.si_signo = Signal,
                           .si_code = SI_USER,
                           .si_pid = ownProcess(),
                           .si_uid = ownUser()};
  return Signal;
}

/// Takes the action for a signal. Returns whether that was a handler.
static bool deliver(int Signal, siginfo_t *Details) {
  lock(&Lock);
  struct sigaction Action = Actions[Signal];
  if (Action.sa_flags & SA_RESETHAND)
    Actions[Signal] = (struct sigaction){};
  unlock(&Lock);
  if (isIgnored(Signal, &Action))
    return false;
  if (Action.sa_handler == SIG_DFL) {
    if (Signal == SIGABRT)
      abort();
    // This is the status that a shell reports for a process so ended.
    __wasi_proc_exit(128 + Signal);
  }
  sigset_t Before = Blocked;
  Blocked |= Action.sa_mask & ~onlySignal(SIGKILL);
  if (!(Action.sa_flags & SA_NODEFER))
    Blocked |= onlySignal(Signal);
  if (Action.sa_flags & SA_SIGINFO)
    Action.sa_sigaction(Signal, Details, nullptr);
  else
    Action.sa_handler(Signal);
  Blocked = Before;
  return true;
}

bool __stackvm_block_signals(sigset_t Signals) {
  Blocked = Signals & ~(onlySignal(SIGKILL) | onlySignal(SIGSTOP));
  bool Handled = false;
  siginfo_t Details;
  while (__stackvm_take_signal(~Blocked, &Details))
    Handled |= deliver(Details.si_signo, &Details);
  return Handled;
}

int __stackvm_send_signal(int Signal, bool ToAnyThread) {
  if (Signal == 0)
    return 0;
  if (!isSignal(Signal))
    return failWith(EINVAL);
  if (Signal == SIGSTOP)
    return failWith(ENOSYS);
  lock(&Lock);
  *(ToAnyThread ? &PendingForAny : &PendingHere) |= onlySignal(Signal);
  unlock(&Lock);
  __stackvm_block_signals(Blocked);
  return 0;
}

/// `abort` calls this, if it is linked, before it ends the program.
void __stackvm_raise_abort(void) {
  struct sigaction Action;
  __stackvm_set_action(SIGABRT, nullptr, &Action);
  // A handler that aborts in its turn finds the signal blocked.
  static thread_local bool Raised;
  if (Action.sa_handler == SIG_DFL ||
      (Raised && (Blocked & onlySignal(SIGABRT))))
    return;
  Raised = true;
  Blocked &= ~onlySignal(SIGABRT);
  __stackvm_send_signal(SIGABRT, /*ToAnyThread=*/false);
}

REPLACEABLE int raise(int Signal) {
  return __stackvm_send_signal(Signal, /*ToAnyThread=*/false);
}

REPLACEABLE sighandler_t signal(int Signal, sighandler_t Handler) {
  struct sigaction New = {.sa_handler = Handler, .sa_flags = SA_RESTART}, Old;
  return __stackvm_set_action(Signal, &New, &Old) ? SIG_ERR : Old.sa_handler;
}

REPLACEABLE sighandler_t bsd_signal(int, sighandler_t)
    __attribute__((alias("signal")));
REPLACEABLE sighandler_t __sysv_signal(int, sighandler_t)
    __attribute__((alias("signal")));
