/// A stream to or from a command, for which WASI has no shell.

#include "POSIX.h"
#include <stdio.h>

REPLACEABLE FILE *popen(const char *, const char *) { return nullWith(ENOSYS); }
REPLACEABLE int pclose(FILE *) { return failWith(ECHILD); }
