/// Starting programs, which WASI cannot do, and the one process that there is.

#include "POSIX.h"
#include <unistd.h>

REPLACEABLE pid_t fork(void) { return failWith(ENOSYS); }
REPLACEABLE pid_t vfork(void) { return failWith(ENOSYS); }
REPLACEABLE int daemon(int, int) { return failWith(ENOSYS); }

REPLACEABLE int execl(const char *, const char *, ...) {
  return failWith(ENOSYS);
}
REPLACEABLE int execle(const char *, const char *, ...) {
  return failWith(ENOSYS);
}
REPLACEABLE int execlp(const char *, const char *, ...) {
  return failWith(ENOSYS);
}
REPLACEABLE int execv(const char *, char *const[]) { return failWith(ENOSYS); }
REPLACEABLE int execve(const char *, char *const[], char *const[]) {
  return failWith(ENOSYS);
}
REPLACEABLE int execvp(const char *, char *const[]) { return failWith(ENOSYS); }
REPLACEABLE int fexecve(int, char *const[], char *const[]) {
  return failWith(ENOSYS);
}

REPLACEABLE int nice(int Increment) { return Increment ? failWith(EPERM) : 0; }

// Linux, too, answers zero for a parent that the process cannot see.
REPLACEABLE pid_t getppid(void) { return 0; }

// The program sees no other process, so it leads its own group and session.
static pid_t leaderOf(pid_t Process) {
  return isOwnProcess(Process) ? ownProcess() : failWith(ESRCH);
}

REPLACEABLE pid_t getpgrp(void) { return leaderOf(0); }
REPLACEABLE pid_t getpgid(pid_t Process) { return leaderOf(Process); }
REPLACEABLE pid_t getsid(pid_t Process) { return leaderOf(Process); }
REPLACEABLE pid_t setsid(void) { return failWith(EPERM); }

REPLACEABLE int setpgid(pid_t Process, pid_t) {
  return failWith(isOwnProcess(Process) ? EPERM : ESRCH);
}
