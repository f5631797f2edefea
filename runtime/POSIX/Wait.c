/// Waiting for children, of which a program has none.

#include "POSIX.h"
#include <sys/wait.h>

REPLACEABLE pid_t wait(int *) { return failWith(ECHILD); }
REPLACEABLE pid_t waitpid(pid_t, int *, int) { return failWith(ECHILD); }
REPLACEABLE int waitid(idtype_t, id_t, siginfo_t *, int) {
  return failWith(ECHILD);
}
REPLACEABLE pid_t wait3(int *, int, struct rusage *) {
  return failWith(ECHILD);
}
REPLACEABLE pid_t wait4(pid_t, int *, int, struct rusage *) {
  return failWith(ECHILD);
}
