/// What <stdlib.h> offers about the machine and the environment.

#include "POSIX.h"
#include <stdlib.h>

REPLACEABLE int getloadavg(double *, int) { return failWith(ENOSYS); }

// A program never has more rights than whoever set its environment.
REPLACEABLE char *secure_getenv(const char *Name) { return getenv(Name); }
