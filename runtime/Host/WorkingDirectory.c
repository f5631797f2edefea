/// The working directory, and the real paths of files.

#include "Paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

PathFinder __real___wasilibc_find_relpath_alloc;
int __real_chdir(const char *Path);
char *__real_getcwd(char *Buffer, size_t Size);
char *__real_realpath(const char *Path, char *Buffer);

[[gnu::weak]] int chdir(const char *Path) {
  if (__stackvm_has_host())
    return askAboutPath(HostChangeFolder, AT_FDCWD, Path, 0, 0);
  __stackvm_path_finder = __real___wasilibc_find_relpath_alloc;
  return __real_chdir(Path);
}

[[gnu::weak]] int fchdir(int Folder) {
  return __stackvm_ask_host(HostChangeFolder, Folder, 0, 0, 0);
}

/// Puts the real path in Buffer, or if there is none, in memory from malloc.
static char *askRealPath(const char *Path, char *Buffer, size_t Size) {
  char Room[PATH_MAX];
  if (askAboutPath(HostRealPath, AT_FDCWD, Path,
                   (intptr_t)(Buffer ? Buffer : Room),
                   Buffer ? (intptr_t)Size : PATH_MAX) < 0)
    return nullptr;
  return Buffer ? Buffer : strdup(Room);
}

[[gnu::weak]] char *getcwd(char *Buffer, size_t Size) {
  if (Buffer && Size == 0) {
    errno = EINVAL;
    return nullptr;
  }
  if (!__stackvm_has_host())
    return __real_getcwd(Buffer, Size);
  if (Buffer || Size == 0)
    return askRealPath(".", Buffer, Size);
  // As in glibc, the caller may rely on the size that it asked for.
  Buffer = malloc(Size);
  if (Buffer && askRealPath(".", Buffer, Size))
    return Buffer;
  free(Buffer);
  return nullptr;
}

[[gnu::weak]] char *get_current_dir_name(void) { return getcwd(nullptr, 0); }

[[gnu::weak]] char *realpath(const char *restrict Path, char *restrict Buffer) {
  if (!Path || !__stackvm_has_host())
    return __real_realpath(Path, Buffer);
  return askRealPath(Path, Buffer, PATH_MAX);
}
