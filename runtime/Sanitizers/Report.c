/// Writing a report, and the options that say what happens then.

#include "Report.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// A program may define this, to give options that UBSAN_OPTIONS overrides.
__attribute__((weak)) const char *__ubsan_default_options(void);

/// The value of the last setting of \p Name in \p Options, or \p Otherwise.
static int readOption(const char *Options, const char *Name, int Otherwise) {
  static const char Separators[] = ":, \t\r\n";
  size_t Size = strlen(Name);
  for (const char *At = Options; At && *At; At += strspn(At, Separators)) {
    if (strncmp(At, Name, Size) == 0 && At[Size] == '=') {
      const char *Text = At + Size + 1;
      // Truth may be spelled `true` or `yes`.
      Otherwise =
          *Text == 't' || *Text == 'y' ? 1 : (int)strtol(Text, nullptr, 10);
    }
    At += strcspn(At, Separators);
  }
  return Otherwise;
}

static int option(const char *Name, int Otherwise) {
  if (__ubsan_default_options)
    Otherwise = readOption(__ubsan_default_options(), Name, Otherwise);
  return readOption(getenv("UBSAN_OPTIONS"), Name, Otherwise);
}

void __stackvm_end_after_report(void) {
  // Only the engine can walk the stack, and it does so when a program aborts.
  if (option("abort_on_error", 0) || option("print_stacktrace", 0))
    abort();
  _Exit(option("exitcode", 1));
}

void __stackvm_report(struct Place *Where, const char *Check,
                      const char *Format, ...) {
  // clang leaves the column writable, for marking a place as reported.
  enum : uint32_t { Reported = UINT32_MAX };
  uint32_t Column =
      Where ? __atomic_exchange_n(&Where->Column, Reported, __ATOMIC_RELAXED)
            : 0;
  if (Column == Reported)
    return;
  int Saved = errno;
  char Message[1024], Position[24] = "";
  va_list Arguments;
  va_start(Arguments, Format);
  vsnprintf(Message, sizeof Message, Format, Arguments);
  va_end(Arguments);
  const char *File = Where && Where->File ? Where->File : "<unknown>";
  if (Where && Where->File)
    snprintf(Position, sizeof Position, Column ? ":%u:%u" : ":%u", Where->Line,
             Column);
  // Editors and CI scripts look for "runtime error:". One write keeps the
  // reports of threads apart.
  char Line[8192];
  int Size = snprintf(Line, sizeof Line,
                      "%.4096s%s: runtime error: %s [-fsanitize=%s]\n", File,
                      Position, Message, Check);
  (void)write(STDERR_FILENO, Line, Size);
  if (option("halt_on_error", 0))
    __stackvm_end_after_report();
  errno = Saved;
}
