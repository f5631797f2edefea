/// BSD's lock of a whole file.

#include "POSIX.h"
#include <sys/file.h>

REPLACEABLE int flock(int Descriptor, int Operation) {
  return lockResult(askHost(HostLockFile, Descriptor, Operation), Descriptor);
}
