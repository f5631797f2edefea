/// The owners, locks and buffers of files.

#include "POSIX.h"
#include <sys/stat.h>
#include <unistd.h>

/// A program may not give a file away. It may name the owner that it has.
static int keepOwner(const struct stat *Status, uid_t User, gid_t Group) {
  // Other engines do not tell whose a file is.
  bool Known = __stackvm_has_host();
  if ((User == (uid_t)-1 || (Known && User == Status->st_uid)) &&
      (Group == (gid_t)-1 || (Known && Group == Status->st_gid)))
    return 0;
  return failWith(EPERM);
}

static int keepOwnerAt(int Folder, const char *Path, uid_t User, gid_t Group,
                       int Flags) {
  struct stat Status;
  return fstatat(Folder, Path, &Status, Flags)
             ? -1
             : keepOwner(&Status, User, Group);
}

REPLACEABLE int chown(const char *Path, uid_t User, gid_t Group) {
  return keepOwnerAt(AT_FDCWD, Path, User, Group, 0);
}

REPLACEABLE int lchown(const char *Path, uid_t User, gid_t Group) {
  return keepOwnerAt(AT_FDCWD, Path, User, Group, AT_SYMLINK_NOFOLLOW);
}

REPLACEABLE int fchownat(int Folder, const char *Path, uid_t User, gid_t Group,
                         int Flags) {
  return keepOwnerAt(Folder, Path, User, Group, Flags);
}

REPLACEABLE int fchown(int Descriptor, uid_t User, gid_t Group) {
  struct stat Status;
  return fstat(Descriptor, &Status) ? -1 : keepOwner(&Status, User, Group);
}

REPLACEABLE int lockf(int Descriptor, int Operation, off_t Size) {
  struct flock Range = {.l_type = Operation == F_ULOCK ? F_UNLCK : F_WRLCK,
                        .l_whence = SEEK_CUR,
                        .l_len = Size};
  if (Operation == F_LOCK)
    return lockRange(Descriptor, F_SETLKW, &Range);
  if (Operation == F_TLOCK || Operation == F_ULOCK)
    return lockRange(Descriptor, F_SETLK, &Range);
  if (Operation != F_TEST)
    return failWith(EINVAL);
  if (lockRange(Descriptor, F_GETLK, &Range))
    return -1;
  return Range.l_type == F_UNLCK ? 0 : failWith(EACCES);
}

// POSIX asks only that the writing be scheduled, and each write has already
// been handed to the host's system.
REPLACEABLE void sync(void) {}

REPLACEABLE int chroot(const char *) { return failWith(EPERM); }
