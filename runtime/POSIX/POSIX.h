/// The calls of POSIX that wasi-libc leaves out, or gets wrong. Each does its
/// job where WASI or stackvm-run can, and otherwise fails.
///
/// A program may bring its own version of any of them, so all are weak, and
/// none calls another that a stub might replace. The linker refuses a variable
/// that shares its name with even a weak function. So a file, which is linked
/// whole, holds only what the users of one header must already keep clear of.

#ifndef STACKVM_RUNTIME_POSIX_H
#define STACKVM_RUNTIME_POSIX_H

#include "../Host/Host.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/types.h>
#include <unistd.h>
#include <wasi/api.h>

#define REPLACEABLE __attribute__((weak))

static inline int failWith(int Error) {
  errno = Error;
  return -1;
}

static inline void *nullWith(int Error) {
  errno = Error;
  return nullptr;
}

static inline bool isOpen(int Descriptor) {
  __wasi_fdstat_t Status;
  return __wasi_fd_fdstat_get(Descriptor, &Status) == 0;
}

/// Fails with \p Error, unless there is the better reason of a bad descriptor.
static inline int failOn(int Descriptor, int Error) {
  return failWith(isOpen(Descriptor) ? Error : EBADF);
}

static inline long askHost(enum HostRequest Request, intptr_t A, intptr_t B) {
  return __stackvm_ask_host(Request, A, B, 0, 0);
}

/// Asks for a number on behalf of a call that has no way to fail.
static inline long askHostOr(enum HostRequest Request, long Otherwise) {
  return __stackvm_has_host() ? askHost(Request, 0, 0) : Otherwise;
}

/// On other engines a program is nobody, who has no privilege to rely on.
enum { Nobody = 65534 };
static inline uid_t ownUser(void) { return askHostOr(HostUserID, Nobody); }
static inline gid_t ownGroup(void) { return askHostOr(HostGroupID, Nobody); }
/// The number that stands in is wasi-libc's.
static inline pid_t ownProcess(void) { return askHostOr(HostProcessID, 42); }

/// In the calls that take a process, zero means the caller.
static inline bool isOwnProcess(pid_t Process) {
  return Process == 0 || Process == ownProcess();
}

/// WASI does not tell the engine's limit. This is what `select` can watch.
enum { DescriptorLimit = 1024, TicksPerSecond = 100 };

/// The pages that the program has taken. With threads, the memory is larger.
static inline size_t pagesInUse(void) { return (uintptr_t)sbrk(0) / PAGESIZE; }

/// Turns the result of a request for a lock into that of the call. Other
/// engines have no locks, and one that only this program saw would protect
/// nothing.
static inline int lockResult(long Result, int Descriptor) {
  return Result < 0 && errno == ENOSYS ? failOn(Descriptor, ENOLCK) : Result;
}

/// What `fcntl` does for F_GETLK, F_SETLK and F_SETLKW.
static inline int lockRange(int Descriptor, int Command, struct flock *Range) {
  struct HostLock Lock = {Range->l_type, Range->l_whence, Range->l_start,
                          Range->l_len, 0};
  long Result =
      __stackvm_ask_host(HostLockRange, Descriptor, Command != F_GETLK,
                         Command == F_SETLKW, (intptr_t)&Lock);
  if (Result == 0 && Command == F_GETLK)
    *Range = (struct flock){Lock.Type, Lock.Whence, Lock.Start, Lock.Length,
                            Lock.Process};
  return lockResult(Result, Descriptor);
}

#ifdef _REENTRANT
enum { HasThreads = true };
static inline void lock(pthread_mutex_t *Lock) { pthread_mutex_lock(Lock); }
static inline void unlock(pthread_mutex_t *Lock) { pthread_mutex_unlock(Lock); }
#else
enum { HasThreads = false };
static inline void lock(pthread_mutex_t *) {}
static inline void unlock(pthread_mutex_t *) {}
#endif

#endif
