/* The status of a child, for <stdlib.h> and <sys/wait.h>. No child ever
   reports one, but the -1 of a failed call must not read as a clean exit. */

#ifndef __STACKVM_BITS_STACKVM_WAIT_H
#define __STACKVM_BITS_STACKVM_WAIT_H

#define WNOHANG 1
#define WUNTRACED 2

#define WEXITSTATUS(s) (((s) >> 8) & 0xff)
#define WSTOPSIG(s) WEXITSTATUS(s)
#define WTERMSIG(s) ((s) & 0x7f)
#define WCOREDUMP(s) ((s) & 0x80)
#define WIFEXITED(s) (WTERMSIG(s) == 0)
#define WIFSIGNALED(s) ((unsigned)WTERMSIG(s) - 1 < 0x7e)
#define WIFSTOPPED(s) (((s) & 0xff) == 0x7f)
#define WIFCONTINUED(s) ((s) == 0xffff)

#endif
