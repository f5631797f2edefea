/// Sends a request to stackvm-run.

#include "Host.h"

#include <errno.h>
#include <wasi/api.h>

/// The host overwrites the first two fields.
struct Message {
  int32_t Error, Result;
  int32_t Request;
  intptr_t Arguments[4];
};

/// The runner also looks for the channel's number in a module's code, to tell
/// that its paths need no mending.
static bool send(struct Message *M) {
  return __wasi_fd_prestat_dir_name(HostRequestChannel, (uint8_t *)M,
                                    sizeof *M) == __WASI_ERRNO_SUCCESS;
}

int __stackvm_has_host(void) {
  enum { Unknown, Absent, Present };
  // Threads that race here all store the same answer.
  static volatile char Host = Unknown;
  if (Host == Unknown) {
    struct Message M = {.Error = ENOSYS, .Request = HostGreet};
    Host = send(&M) && !M.Error ? Present : Absent;
  }
  return Host == Present;
}

long __stackvm_ask_host(enum HostRequest Request, intptr_t A, intptr_t B,
                        intptr_t C, intptr_t D) {
  struct Message M = {ENOSYS, 0, Request, {A, B, C, D}};
  if (__stackvm_has_host() && send(&M) && !M.Error)
    return M.Result;
  errno = M.Error;
  return -1;
}
