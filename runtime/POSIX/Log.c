/// The system's log. WASI has none, so messages go to the standard error
/// stream.

#include "POSIX.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syslog.h>

static const char *Identity;
static int Options, Mask = LOG_UPTO(LOG_DEBUG);

REPLACEABLE void openlog(const char *NewIdentity, int NewOptions, int) {
  Identity = NewIdentity;
  Options = NewOptions;
}

REPLACEABLE void closelog(void) { Identity = nullptr; }

REPLACEABLE int setlogmask(int NewMask) {
  int Old = Mask;
  if (NewMask)
    Mask = NewMask;
  return Old;
}

static void logMessage(int Priority, const char *Format, va_list Arguments) {
  if (!(Mask & LOG_MASK(LOG_PRI(Priority))))
    return;
  int Saved = errno;
  // The C library's printf knows %m.
  char *Text;
  int Size = vasprintf(&Text, Format, Arguments);
  if (Size >= 0) {
    char Process[16] = "";
    if (Options & LOG_PID)
      snprintf(Process, sizeof Process, "[%d]", ownProcess());
    fprintf(stderr, "%s%s%s%s%s", Identity ? Identity : "", Process,
            Identity || *Process ? ": " : "", Text,
            Size && Text[Size - 1] == '\n' ? "" : "\n");
    free(Text);
  }
  errno = Saved;
}

REPLACEABLE void vsyslog(int Priority, const char *Format, va_list Arguments) {
  logMessage(Priority, Format, Arguments);
}

REPLACEABLE void syslog(int Priority, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  logMessage(Priority, Format, Arguments);
  va_end(Arguments);
}
