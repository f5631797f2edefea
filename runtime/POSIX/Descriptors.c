/// Copies of descriptors, and pipes. WASI has neither, but stackvm-run does.

#include "POSIX.h"
#include <unistd.h>
#include <wasi/libc.h>

static int duplicateTo(int Descriptor, int Target) {
  // The C library looks for its granted folders among the first descriptors,
  // and must do so before one of those is replaced.
  extern void __wasilibc_populate_preopens(void);
  __wasilibc_populate_preopens();
  return askHost(HostDuplicateTo, Descriptor, Target);
}

REPLACEABLE int dup(int Descriptor) {
  return askHost(HostDuplicate, Descriptor, 0);
}

REPLACEABLE int dup2(int Descriptor, int Target) {
  if (Descriptor == Target)
    return isOpen(Descriptor) ? Target : failWith(EBADF);
  return duplicateTo(Descriptor, Target);
}

// O_CLOEXEC is zero, since nothing is ever executed.
REPLACEABLE int dup3(int Descriptor, int Target, int Flags) {
  if (Descriptor == Target || Flags)
    return failWith(EINVAL);
  return duplicateTo(Descriptor, Target);
}

REPLACEABLE int pipe(int Ends[2]) {
  return askHost(HostPipe, (intptr_t)Ends, 0);
}

REPLACEABLE int pipe2(int Ends[2], int Flags) {
  if (Flags & ~O_NONBLOCK)
    return failWith(EINVAL);
  if (askHost(HostPipe, (intptr_t)Ends, 0) < 0)
    return -1;
  int Error = __wasi_fd_fdstat_set_flags(Ends[0], Flags);
  if (!Error)
    Error = __wasi_fd_fdstat_set_flags(Ends[1], Flags);
  if (!Error)
    return 0;
  close(Ends[0]);
  close(Ends[1]);
  return failWith(Error);
}

REPLACEABLE int getdtablesize(void) { return DescriptorLimit; }
