/// The re-entrant form of readdir.

#include "POSIX.h"
#include <dirent.h>
#include <stddef.h>
#include <string.h>

// wasi-libc's d_name has no size, so a plain `struct dirent` has no room for a
// name. POSIX makes the caller provide NAME_MAX bytes more.
REPLACEABLE int readdir_r(DIR *Folder, struct dirent *Entry,
                          struct dirent **Result) {
  int Saved = errno;
  errno = 0;
  const struct dirent *Next = readdir(Folder);
  int Error = errno;
  errno = Saved;
  *Result =
      Next ? memcpy(Entry, Next,
                    offsetof(struct dirent, d_name) + strlen(Next->d_name) + 1)
           : nullptr;
  return Next ? 0 : Error;
}
