/* The limits of POSIX that wasi-libc leaves out. */

#include_next <limits.h>

#ifndef __STACKVM_LIMITS_H
#define __STACKVM_LIMITS_H

#include <bits/stackvm.h>

#ifdef __STACKVM_POSIX
#define LINE_MAX 4096
#define LOGIN_NAME_MAX 256
#define PIPE_BUF 4096
#ifndef SEM_VALUE_MAX
#define SEM_VALUE_MAX 0x7fffffff
#endif
#endif

#endif
