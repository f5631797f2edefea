/// Gives a new file or folder the mode that the program asked for, which WASI's
/// calls have no room for. Another engine chooses the mode itself.

#include "Host.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/stat.h>

int __real_open(const char *Path, int Flags, ...);
int __real_openat(int At, const char *Path, int Flags, ...);
int __real_mkdir(const char *Path, mode_t Mode);
int __real_mkdirat(int At, const char *Path, mode_t Mode);

enum { NoMode = -1 };

static void announceMode(intptr_t Mode) {
  if (__stackvm_has_host())
    __stackvm_ask_host(HostCreationMode, Mode, 0, 0, 0);
}

/// A call that failed may not have reached the host, and its mode must not go
/// to the next.
static int finish(int Result) {
  if (Result < 0)
    announceMode(NoMode);
  return Result;
}

/// wasi-libc ignores the mode, so programs that were written for it may leave
/// it out. The list of arguments is then null.
static void announceOpenMode(va_list Arguments) {
  announceMode(Arguments ? va_arg(Arguments, int) & 07777 : NoMode);
}

[[gnu::weak]] int open(const char *Path, int Flags, ...) {
  if (!(Flags & O_CREAT))
    return __real_open(Path, Flags);
  va_list Arguments;
  va_start(Arguments, Flags);
  announceOpenMode(Arguments);
  va_end(Arguments);
  return finish(__real_open(Path, Flags));
}

[[gnu::weak]] int openat(int At, const char *Path, int Flags, ...) {
  if (!(Flags & O_CREAT))
    return __real_openat(At, Path, Flags);
  va_list Arguments;
  va_start(Arguments, Flags);
  announceOpenMode(Arguments);
  va_end(Arguments);
  return finish(At == AT_FDCWD || *Path == '/'
                    ? __real_open(Path, Flags)
                    : __real_openat(At, Path, Flags));
}

[[gnu::weak]] int mkdir(const char *Path, mode_t Mode) {
  announceMode((int)Mode & 07777);
  return finish(__real_mkdir(Path, Mode));
}

[[gnu::weak]] int mkdirat(int At, const char *Path, mode_t Mode) {
  announceMode((int)Mode & 07777);
  return finish(__real_mkdirat(At, Path, Mode));
}
