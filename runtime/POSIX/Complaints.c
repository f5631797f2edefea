/// BSD's <err.h>, which wasi-libc declares and does not define.

#include "POSIX.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The last part of the program's name, which wasi-libc does not keep.
static void printProgramName(void) {
  __wasi_size_t Count, Size;
  if (__wasi_args_sizes_get(&Count, &Size) || !Count)
    return;
  char **Arguments = malloc(Count * sizeof *Arguments + Size);
  if (Arguments &&
      !__wasi_args_get((uint8_t **)Arguments, (uint8_t *)(Arguments + Count))) {
    const char *Slash = strrchr(Arguments[0], '/');
    fprintf(stderr, "%s: ", Slash ? Slash + 1 : Arguments[0]);
  }
  free(Arguments);
}

static void complain(bool WithCause, const char *Format, va_list Arguments) {
  int Cause = errno;
  printProgramName();
  if (Format)
    vfprintf(stderr, Format, Arguments);
  fprintf(stderr, "%s%s\n", WithCause && Format ? ": " : "",
          WithCause ? strerror(Cause) : "");
  errno = Cause;
}

#define COMPLAIN(WithCause, Format)                                            \
  va_list Arguments;                                                           \
  va_start(Arguments, Format);                                                 \
  complain(WithCause, Format, Arguments);                                      \
  va_end(Arguments)

REPLACEABLE void warn(const char *Format, ...) { COMPLAIN(true, Format); }
REPLACEABLE void warnx(const char *Format, ...) { COMPLAIN(false, Format); }
REPLACEABLE void vwarn(const char *Format, va_list Arguments) {
  complain(true, Format, Arguments);
}
REPLACEABLE void vwarnx(const char *Format, va_list Arguments) {
  complain(false, Format, Arguments);
}

REPLACEABLE void err(int Status, const char *Format, ...) {
  COMPLAIN(true, Format);
  exit(Status);
}

REPLACEABLE void errx(int Status, const char *Format, ...) {
  COMPLAIN(false, Format);
  exit(Status);
}

REPLACEABLE void verr(int Status, const char *Format, va_list Arguments) {
  complain(true, Format, Arguments);
  exit(Status);
}

REPLACEABLE void verrx(int Status, const char *Format, va_list Arguments) {
  complain(false, Format, Arguments);
  exit(Status);
}
