/// Signals that a program sends to itself. None comes from outside, and a trap
/// raises none, so a handler runs only inside the call that sends or unblocks
/// its signal.

#ifndef STACKVM_RUNTIME_SIGNALS_H
#define STACKVM_RUNTIME_SIGNALS_H

#include "POSIX.h"
#include <signal.h>

static inline bool isSignal(int Signal) { return Signal > 0 && Signal < NSIG; }
static inline sigset_t onlySignal(int Signal) { return 1ULL << (Signal - 1); }

/// What `sigaction` does.
int __stackvm_set_action(int Signal, const struct sigaction *New,
                         struct sigaction *Old);

/// The signals that this thread blocks.
sigset_t __stackvm_blocked_signals(void);

/// Blocks exactly \p Signals, and delivers what that lets through. Returns
/// whether a handler ran.
bool __stackvm_block_signals(sigset_t Signals);

/// Sends \p Signal to this thread, or to any that does not block it.
int __stackvm_send_signal(int Signal, bool ToAnyThread);

/// The signals that wait for this thread.
sigset_t __stackvm_pending_signals(void);

/// Removes the lowest pending signal among \p Wanted, and describes it. Returns
/// zero if there is none.
int __stackvm_take_signal(sigset_t Wanted, siginfo_t *Details);

#endif
