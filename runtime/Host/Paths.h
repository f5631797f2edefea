/// What the files that take paths share.

#ifndef STACKVM_RUNTIME_PATHS_H
#define STACKVM_RUNTIME_PATHS_H

#include "Host.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>

typedef int PathFinder(const char *Path, const char **Prefix, char **Rest,
                       size_t *Size, int CanGrow);

/// libc's own, from the first `chdir` on another engine. A program that never
/// calls that does without its code.
extern PathFinder *_Atomic __stackvm_path_finder;

/// Makes a request about the file that Path names, from the folder At.
static inline long askAboutPath(enum HostRequest Request, int At,
                                const char *Path, intptr_t A, intptr_t B) {
  // To the host, no path means the descriptor itself.
  if (!Path) {
    errno = EFAULT;
    return -1;
  }
  return __stackvm_ask_host(Request, At == AT_FDCWD ? HostWorkingDirectory : At,
                            (intptr_t)Path, A, B);
}

#endif
