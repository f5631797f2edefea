/// The load of the machine, which WASI does not tell.

#include "POSIX.h"
#include <stdlib.h>

REPLACEABLE int getloadavg(double *, int) { return failWith(ENOSYS); }
