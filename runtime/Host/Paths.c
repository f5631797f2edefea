/// Hands paths to stackvm-run whole, so that they mean what they do on the
/// host.
///
/// wasi-libc keeps a working directory of its own, which starts as "/", and
/// finds each path below one of the folders that the engine opened. That stays
/// so on other engines.

#include "Paths.h"

#include <wasi/libc-find-relpath.h>

PathFinder *_Atomic __stackvm_path_finder;

/// libc asks this where each path is.
int __wasilibc_find_relpath_alloc(const char *Path, const char **Prefix,
                                  char **Rest, size_t *Size, int CanGrow) {
  if (__stackvm_has_host()) {
    *Prefix = "";
    *Rest = (char *)Path;
    return HostWorkingDirectory;
  }
  PathFinder *Find = __stackvm_path_finder;
  if (!Find)
    return __wasilibc_find_abspath(Path, Prefix, (const char **)Rest);
  // An earlier call may have left a pointer here that is not from malloc.
  if (CanGrow && *Size == 0)
    *Rest = nullptr;
  return Find(Path, Prefix, Rest, Size, CanGrow);
}
