/// The text of an error. wasi-libc calls one that it does not know "Success".

#include "POSIX.h"
#include <string.h>

char *__real_strerror(int Error);

static char *describe(int Error) {
  char *Text = __real_strerror(Error);
  return Error != 0 && Text == __real_strerror(0) ? "Unknown error" : Text;
}

REPLACEABLE char *strerror(int Error) { return describe(Error); }
REPLACEABLE char *strerror_l(int Error, locale_t) { return describe(Error); }
