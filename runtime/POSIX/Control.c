/// fcntl. wasi-libc's has no F_DUPFD or locks, and takes any number for a
/// descriptor.

#include "POSIX.h"
#include <stdarg.h>

int __real_fcntl(int Descriptor, int Command, ...);

REPLACEABLE int fcntl(int Descriptor, int Command, ...) {
  bool Duplicates = Command == F_DUPFD || Command == F_DUPFD_CLOEXEC;
  bool Locks = Command == F_GETLK || Command == F_SETLK || Command == F_SETLKW;
  va_list Rest;
  va_start(Rest, Command);
  struct flock *Range = Locks ? va_arg(Rest, struct flock *) : nullptr;
  int Argument = Duplicates || Command == F_SETFL ? va_arg(Rest, int) : 0;
  va_end(Rest);
  if (Locks)
    return lockRange(Descriptor, Command, Range);
  if (Duplicates)
    return Argument < 0 ? failWith(EINVAL)
                        : askHost(HostDuplicate, Descriptor, Argument);
#ifndef __wasilibc_use_wasip2 // There, WASI does not know a socket's
                              // descriptor.
  // Programs use F_GETFD to ask whether a descriptor is open.
  if ((Command == F_GETFD || Command == F_SETFD) && !isOpen(Descriptor))
    return failWith(EBADF);
#endif
  return __real_fcntl(Descriptor, Command, Argument);
}
