/// getpid. wasi-libc's gives every program one number, so two that run at once
/// would choose the same names for their files.

#include "POSIX.h"
#include <unistd.h>

REPLACEABLE pid_t getpid(void) { return ownProcess(); }
