/* Waiting for children, of which a program has none. */

#ifndef __STACKVM_SYS_WAIT_H
#define __STACKVM_SYS_WAIT_H

#include <bits/stackvm-wait.h>
#include <bits/stackvm.h>
#include <signal.h>

#define __NEED_id_t
#define __NEED_pid_t
#include <bits/alltypes.h>

__STACKVM_BEGIN

#define WSTOPPED WUNTRACED
#define WEXITED 4
#define WCONTINUED 8
#define WNOWAIT 16

typedef enum { P_ALL, P_PID, P_PGID } idtype_t;

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);

#ifdef __STACKVM_POSIX
int waitid(idtype_t, id_t, siginfo_t *, int);
#endif

#ifdef __STACKVM_BSD
struct rusage;
pid_t wait3(int *, int, struct rusage *);
pid_t wait4(pid_t, int *, int, struct rusage *);
#endif

__STACKVM_END

#endif
