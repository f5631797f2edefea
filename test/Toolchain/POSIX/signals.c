// A program's signals to itself are handled, blocked and waited for as
// natively.
// RUN: %{build-here} -O2 && stackvm-run test.wasm
// RUN: %{build-here} -O0 -pthread && stackvm-run test.wasm

// One that is not handled ends the program, and abort runs its handler first.
// RUN: sh -c 'stackvm-run test.wasm term; echo "status $?"; stackvm-run test.wasm abort; echo "status $?"' | FileCheck %s
// CHECK: status 143
// CHECK-NEXT: aborting
// CHECK-NEXT: status 134

#include "Inputs/expect.h"
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t Calls, Depth;
static sigjmp_buf Escape;

static int isBlocked(int Signal) {
  sigset_t Mask;
  EXPECT(sigprocmask(SIG_BLOCK, NULL, &Mask) == 0);
  return sigismember(&Mask, Signal);
}

static void count(int Signal) { ++Calls; }

static void describe(int Signal, siginfo_t *Details, void *Context) {
  EXPECT(Details->si_signo == Signal && Details->si_pid == getpid());
  EXPECT(isBlocked(Signal) && isBlocked(SIGTERM) && ++Depth == 1);
  if (++Calls == 1)
    raise(Signal);
  --Depth;
}

static void escape(int Signal) { siglongjmp(Escape, Signal); }

static void sayAborting(int Signal) {
  write(STDOUT_FILENO, "aborting\n", 9);
  abort();
}

static void actions(void) {
  struct sigaction Action = {.sa_sigaction = describe, .sa_flags = SA_SIGINFO},
                   Old;
  EXPECT(sigemptyset(&Action.sa_mask) == 0 &&
         sigaddset(&Action.sa_mask, SIGTERM) == 0);
  EXPECT(signal(SIGUSR1, count) == SIG_DFL);
  EXPECT(sigaction(SIGUSR1, &Action, &Old) == 0 && Old.sa_handler == count);
  EXPECT(kill(getpid(), SIGUSR1) == 0 && Calls == 2 && !isBlocked(SIGTERM));

  Action = (struct sigaction){.sa_handler = count, .sa_flags = SA_RESETHAND};
  EXPECT(sigaction(SIGUSR2, &Action, NULL) == 0 && raise(SIGUSR2) == 0 &&
         Calls == 3);
  EXPECT(signal(SIGUSR2, SIG_IGN) == SIG_DFL && raise(SIGUSR2) == 0);
  EXPECT(raise(SIGCHLD) == 0 && raise(0) == 0 && Calls == 3);
  EXPECT_FAILURE(EINVAL, sigaction(SIGKILL, &Action, NULL));
  EXPECT_FAILURE(EINVAL, sigaddset(&Action.sa_mask, 1000));
}

static void masks(void) {
  sigset_t Set, Old, Pending;
  sigemptyset(&Set);
  sigaddset(&Set, SIGSYS);
  signal(SIGSYS, count);
  Calls = 0;
  EXPECT(sigprocmask(SIG_BLOCK, &Set, &Old) == 0 && raise(SIGSYS) == 0 &&
         Calls == 0);
  EXPECT(sigpending(&Pending) == 0 && sigismember(&Pending, SIGSYS));
  EXPECT_FAILURE(EINTR, sigsuspend(&Old));
  EXPECT(Calls == 1 && isBlocked(SIGSYS));

  int Taken;
  EXPECT(raise(SIGSYS) == 0 && sigwait(&Set, &Taken) == 0 && Taken == SIGSYS);
  EXPECT_FAILURE(EAGAIN, sigtimedwait(&Set, NULL, &(struct timespec){0, 1000}));
  EXPECT(raise(SIGSYS) == 0 && Calls == 1);
  EXPECT(sigprocmask(SIG_SETMASK, &Old, NULL) == 0 && Calls == 2);
}

static void jumps(int SavesMask) {
  signal(SIGINT, escape);
  if (!sigsetjmp(Escape, SavesMask)) {
    raise(SIGINT);
    EXPECT(0);
  }
  EXPECT(isBlocked(SIGINT) == !SavesMask);
}

int main(int Count, char **Arguments) {
  signal(SIGABRT, sayAborting);
  if (Count > 1 && Arguments[1][0] == 'a')
    abort();
  if (Count > 1)
    return raise(SIGTERM);
  actions();
  masks();
  jumps(1);
  jumps(1);
  jumps(0);
}
