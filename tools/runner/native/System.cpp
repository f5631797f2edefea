/// \file
/// The system calls that Node lacks. system.cjs gives their types to the rest
/// of the runner, which checks every path before it comes here.

#include "NodeAPI.h"
#include <climits>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <initializer_list>
#include <poll.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/// Node's own exit waits for every worker, and for compilers that may in turn
/// be waiting for the thread that exits. In a worker it ends only that one.
static int64_t exitNow(int Status) { _exit(Status); }

/// Node ignores some signals, and starts its debugger on another.
static int64_t restoreSignals() {
  std::signal(SIGXFSZ, SIG_DFL);
  std::signal(SIGUSR1, SIG_DFL);
  return 0;
}

static int64_t raiseBrokenPipe() {
  std::signal(SIGPIPE, SIG_DFL);
  return std::raise(SIGPIPE);
}

/// Drops \p Length bytes from the front of the parts.
static void advance(iovec *&Next, const iovec *End, size_t Length) {
  for (; Next != End && Length >= Next->iov_len; ++Next)
    Length -= Next->iov_len;
  if (Next != End)
    *Next = {static_cast<char *>(Next->iov_base) + Length,
             Next->iov_len - Length};
}

/// Converts \p Count of WASI's `iovec`, if they and their bytes are in memory.
/// Each is read once, since another thread may be changing it.
static bool readVectors(char *Memory, uint64_t Size, uint64_t Address,
                        uint64_t Count, iovec *Vectors) {
  uint32_t Part[2];
  if (Address + Count * sizeof Part > Size)
    return false;
  for (uint64_t I = 0; I < Count; ++I) {
    std::memcpy(Part, Memory + Address + I * sizeof Part, sizeof Part);
    auto [Start, Length] = Part;
    if (Length > 0 && uint64_t{Start} + Length > Size)
      return false;
    Vectors[I] = {Memory + Start, Length};
  }
  return true;
}

/// Reads or writes through the vectors at \p Address of \p Memory. An \p Offset
/// of -1 is the file's position. If \p Waits, the call blocks even if another
/// process has made the file non-blocking.
static int64_t transfer(int File, bool Writes, bool Waits, char *Memory,
                        uint64_t Size, uint32_t Address, uint32_t Count,
                        off_t Offset) {
  iovec Vectors[IOV_MAX], *Next = Vectors;
  if (Count > IOV_MAX || !readVectors(Memory, Size, Address, Count, Vectors)) {
    errno = Count > IOV_MAX ? EINVAL : EFAULT;
    return -1;
  }
  const iovec *End = Vectors + Count;
  for (int64_t Total = 0;;) {
    ssize_t Length = (Writes ? pwritev2 : preadv2)(
        File, Next, static_cast<int>(End - Next), Offset, 0);
    if (Length >= 0) {
      Total += Length;
      advance(Next, End, Length);
      // The count must fit the program's `ssize_t`.
      if (!Writes || !Waits || Offset >= 0 || Length == 0 || Next == End ||
          Total >= (1 << 30))
        return Total;
    } else if (errno == EAGAIN && Waits) {
      pollfd Wanted = {File, static_cast<short>(Writes ? POLLOUT : POLLIN), 0};
      poll(&Wanted, 1, -1);
    } else if (errno != EINTR) {
      return Total > 0 ? Total : -1;
    }
  }
}

static int64_t seek(int File, off_t Offset, int Whence) {
  return lseek(File, Offset, Whence);
}

/// A negative time has no end. A wait that is interrupted finds nothing.
static int64_t awaitFiles(pollfd *Files, nfds_t Count, int64_t Nanoseconds) {
  constexpr int64_t Second = 1000000000;
  timespec Time = {Nanoseconds / Second, Nanoseconds % Second};
  int Ready = ppoll(Files, Count, Nanoseconds < 0 ? nullptr : &Time, nullptr);
  return Ready < 0 && errno == EINTR ? 0 : Ready;
}

static int64_t available(int File) {
  int Bytes = 0;
  return ioctl(File, FIONREAD, &Bytes) == 0 ? Bytes : 0;
}

static int64_t makePipe(int *Ends) { return pipe2(Ends, O_CLOEXEC); }
static int64_t getFlags(int File) { return fcntl(File, F_GETFL); }
static int64_t setFlags(int File, int Flags) {
  return fcntl(File, F_SETFL, Flags);
}
static int64_t isTerminal(int File) { return isatty(File); }
static int64_t descriptorLimit() { return sysconf(_SC_OPEN_MAX); }
static int64_t yield() { return sched_yield(); }

static int64_t allocate(int File, off_t Offset, off_t Length) {
  errno = posix_fallocate(File, Offset, Length);
  return errno == 0 ? 0 : -1;
}

/// WASI numbers its four clocks as Linux does.
static int64_t readClock(clockid_t Clock, bool Resolution, int64_t *Result) {
  timespec Time = {};
  int Status = (Resolution ? clock_getres : clock_gettime)(Clock, &Time);
  *Result = Time.tv_sec * 1000000000 + Time.tv_nsec;
  return Status;
}

static int64_t setTimes(const char *Path, const int64_t *Times, bool Follow) {
  const timespec Both[] = {{Times[0], Times[1]}, {Times[2], Times[3]}};
  return utimensat(AT_FDCWD, Path, Both, Follow ? 0 : AT_SYMLINK_NOFOLLOW);
}

static int64_t lockFile(int File, int Operation) {
  return flock(File, Operation);
}

/// \p Fields are those of `HostLock` in runtime/Host/Host.h.
static int64_t lockRange(int File, bool Sets, bool Waits, int64_t *Fields) {
  struct flock Lock = {};
  Lock.l_type = static_cast<short>(Fields[0]);
  Lock.l_whence = static_cast<short>(Fields[1]);
  Lock.l_start = Fields[2];
  Lock.l_len = Fields[3];
  int Setting = Waits ? F_SETLKW : F_SETLK;
  int Status = fcntl(File, Sets ? Setting : F_GETLK, &Lock);
  for (int64_t Field : {int64_t{Lock.l_type}, int64_t{Lock.l_whence},
                        Lock.l_start, Lock.l_len, int64_t{Lock.l_pid}})
    *Fields++ = Field;
  return Status;
}

// NOLINTNEXTLINE(readability-identifier-naming): Node looks for this name.
extern "C" napi::Value napi_register_module_v1(napi::Environment Env,
                                               napi::Value Exports) {
#define DEFINE(Name) napi::define<Name>(Env, Exports, #Name)
  DEFINE(allocate);
  DEFINE(available);
  DEFINE(awaitFiles);
  DEFINE(descriptorLimit);
  DEFINE(exitNow);
  DEFINE(getFlags);
  DEFINE(isTerminal);
  DEFINE(lockFile);
  DEFINE(lockRange);
  DEFINE(makePipe);
  DEFINE(raiseBrokenPipe);
  DEFINE(readClock);
  DEFINE(restoreSignals);
  DEFINE(seek);
  DEFINE(setFlags);
  DEFINE(setTimes);
  DEFINE(transfer);
  DEFINE(yield);
  return Exports;
}
