/// What <sys/stat.h> offers for making files.

#include "POSIX.h"
#include <sys/stat.h>
#include <unistd.h>

REPLACEABLE mode_t umask(mode_t Mask) {
  if (__stackvm_has_host())
    return askHost(HostUmask, Mask & 0777, 0);
  // Other engines choose the mode of a new file themselves, and this call
  // cannot fail. It reports that no mask is in force.
  return 0;
}

/// WASI can make regular files, and no other kind of node.
static int makeNode(int Folder, const char *Path, mode_t Mode) {
  if (!S_ISREG(Mode) && (Mode & S_IFMT)) {
    struct stat Status;
    if (fstatat(Folder, Path, &Status, AT_SYMLINK_NOFOLLOW) == 0)
      return failWith(EEXIST);
    return failWith(S_ISFIFO(Mode) ? ENOSYS : EPERM);
  }
  int File = openat(Folder, Path, O_WRONLY | O_CREAT | O_EXCL, Mode & ALLPERMS);
  return File < 0 ? -1 : close(File);
}

REPLACEABLE int mkfifo(const char *Path, mode_t) {
  return makeNode(AT_FDCWD, Path, S_IFIFO);
}

REPLACEABLE int mkfifoat(int Folder, const char *Path, mode_t) {
  return makeNode(Folder, Path, S_IFIFO);
}

REPLACEABLE int mknod(const char *Path, mode_t Mode, dev_t) {
  return makeNode(AT_FDCWD, Path, Mode);
}

REPLACEABLE int mknodat(int Folder, const char *Path, mode_t Mode, dev_t) {
  return makeNode(Folder, Path, Mode);
}

REPLACEABLE int lchmod(const char *Path, mode_t Mode) {
  return fchmodat(AT_FDCWD, Path, Mode, AT_SYMLINK_NOFOLLOW);
}
