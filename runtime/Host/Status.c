/// A file's permissions and owner, and the room on its file system. WASI has
/// none of these, so on another engine they stay unknown.

#include "Paths.h"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <wasi/libc-nocwd.h>

int __real_fstat(int File, struct stat *Status);
int __real___wasilibc_nocwd_fstatat(int At, const char *Path,
                                    struct stat *Status, int Flags);
int __real___wasilibc_nocwd_faccessat(int At, const char *Path, int Mode,
                                      int Flags);

static int complete(int Result, struct stat *Status) {
  struct HostOwnership Rest;
  if (Result != 0 || !__stackvm_has_host() ||
      __stackvm_ask_host(HostLastOwnership, (intptr_t)&Rest, 0, 0, 0) != 0)
    return Result;
  Status->st_mode =
      (Rest.IsPipe ? S_IFIFO : Status->st_mode) | Rest.Permissions;
  Status->st_uid = Rest.User;
  Status->st_gid = Rest.Group;
  Status->st_blocks = (blkcnt_t)Rest.Blocks;
  Status->st_blksize = 4096;
  return 0;
}

[[gnu::weak]] int fstat(int File, struct stat *Status) {
  return complete(__real_fstat(File, Status), Status);
}

/// libc's stat, lstat and fstatat all end here.
int __wasilibc_nocwd_fstatat(int At, const char *restrict Path,
                             struct stat *restrict Status, int Flags) {
  return complete(__real___wasilibc_nocwd_fstatat(At, Path, Status, Flags),
                  Status);
}

/// libc's access and faccessat end here.
int __wasilibc_nocwd_faccessat(int At, const char *Path, int Mode, int Flags) {
  if (!__stackvm_has_host() || (Flags & ~AT_EACCESS))
    return __real___wasilibc_nocwd_faccessat(At, Path, Mode, Flags);
  return askAboutPath(HostAccess, At, Path, Mode, 0);
}

[[gnu::weak]] int chmod(const char *Path, mode_t Mode) {
  return askAboutPath(HostChangeMode, AT_FDCWD, Path, true, (intptr_t)Mode);
}

[[gnu::weak]] int fchmod(int File, mode_t Mode) {
  return __stackvm_ask_host(HostChangeMode, File, 0, true, (intptr_t)Mode);
}

[[gnu::weak]] int fchmodat(int At, const char *Path, mode_t Mode, int Flags) {
  return askAboutPath(HostChangeMode, At, Path, !(Flags & AT_SYMLINK_NOFOLLOW),
                      (intptr_t)Mode);
}

static int convert(long Result, const struct HostSpace *Space,
                   struct statvfs *Status) {
  if (Result != 0)
    return -1;
  *Status = (struct statvfs){.f_bsize = Space->BlockSize,
                             .f_frsize = Space->BlockSize,
                             .f_blocks = Space->Blocks,
                             .f_bfree = Space->FreeBlocks,
                             .f_bavail = Space->AvailableBlocks,
                             .f_files = Space->Files,
                             .f_ffree = Space->FreeFiles,
                             .f_favail = Space->FreeFiles,
                             .f_namemax = 255};
  return 0;
}

[[gnu::weak]] int statvfs(const char *restrict Path,
                          struct statvfs *restrict Status) {
  struct HostSpace Space = {};
  return convert(
      askAboutPath(HostFileSystem, AT_FDCWD, Path, (intptr_t)&Space, 0), &Space,
      Status);
}

[[gnu::weak]] int fstatvfs(int File, struct statvfs *Status) {
  struct HostSpace Space = {};
  return convert(
      __stackvm_ask_host(HostFileSystem, File, 0, (intptr_t)&Space, 0), &Space,
      Status);
}
