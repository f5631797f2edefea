// Makes random calls on a small tree below the working directory, and prints
// the results. Built natively, it says what they should be.

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static unsigned State;
static char Top[PATH_MAX];
static int Folder, Files[4] = {-1, -1, -1, -1};

static unsigned below(unsigned Limit) {
  State = State * 1664525 + 1013904223;
  return (State >> 8) % Limit;
}

#define PICK(Array) Array[below(sizeof Array / sizeof *Array)]

static const char *errorName(void) {
  switch (errno) {
#define NAME(Error)                                                            \
  case Error:                                                                  \
    return #Error
    NAME(EBADF);
    NAME(EBUSY);
    NAME(EEXIST);
    NAME(EINVAL);
    NAME(EISDIR);
    NAME(ELOOP);
    NAME(ENOENT);
    NAME(ENOTDIR);
    NAME(ENOTEMPTY);
    NAME(EPERM);
  default:
    return "another error";
  }
}

static long report(const char *Call, long Result) {
  if (Result < 0)
    printf(" %s: %s\n", Call, errorName());
  else
    printf(" %s: %ld\n", Call, Result);
  return Result;
}

static int isInside(const char *Path) {
  char Real[PATH_MAX];
  return realpath(Path, Real) && strncmp(Real, Top, strlen(Top)) == 0;
}

/// Makes a path whose folder, if it exists, is in the tree.
static void choosePath(char *Path) {
  static const char *const Parts[] = {"a", "b", "c", "a", "b", "c", ".", ".."};
  const char *Start = below(8) ? "." : Top;
  strcpy(Path, Start);
  for (int Left = below(2) + below(2);; --Left) {
    size_t Length = strlen(Path);
    strcat(strcat(Path, "/"), PICK(Parts));
    if (access(Path, F_OK) == 0 && !isInside(Path))
      Path[Length] = '\0';
    if (Left == 0)
      break;
  }
  if (below(10) == 0)
    strcat(Path, "/");
  printf("%s ", Path + strlen(Start));
}

static void describe(long Result, const struct stat *Status) {
  if (report("stat", Result) == 0)
    printf(" mode %o, size %ld\n", (unsigned)Status->st_mode,
           S_ISREG(Status->st_mode) ? (long)Status->st_size : 0);
}

static void callOnFile(int *File) {
  char Data[40] = "some text that is written";
  static const int Whences[] = {SEEK_SET, SEEK_CUR, SEEK_END};
  long Number = below(30);
  struct stat Status;
  if (fstat(*File, &Status) != 0 || !S_ISREG(Status.st_mode))
    return;
  switch (below(8)) {
  case 0:
    report("write", write(*File, Data, Number));
    break;
  case 1:
    if (report("read", read(*File, Data, Number)) > 0)
      printf(" %d %d\n", Data[0], Data[1]);
    break;
  case 2:
    report("lseek", lseek(*File, Number - 5, PICK(Whences)));
    break;
  case 3:
    report("pwrite", pwrite(*File, Data, 3, Number));
    break;
  case 4:
    report("pread", pread(*File, Data, 9, Number));
    break;
  case 5:
    report("ftruncate", ftruncate(*File, Number));
    break;
  case 6:
    report("fcntl", fcntl(*File, F_SETFL, Number % 2 ? O_APPEND : 0));
    break;
  default:
    describe(0, &Status);
  }
}

static void callOnPath(int *File) {
  static const int Accesses[] = {O_RDONLY, O_WRONLY, O_RDWR, O_RDWR};
  static const int Flags[] = {0,         O_CREAT,          O_CREAT | O_TRUNC,
                              O_CREAT,   O_CREAT | O_EXCL, O_APPEND,
                              O_NOFOLLOW};
  static const char *const Targets[] = {"a", "b/c", "../b", "..", ".", "c/"};
  char Path[PATH_MAX], Other[PATH_MAX];
  struct stat Status;
  struct dirent **Entries;
  choosePath(Path);
  switch (below(16)) {
  case 0:
  case 1: {
    int How = PICK(Accesses);
    How |= PICK(Flags);
    close(*File);
    *File = open(Path, How, 0640);
    report("open", *File < 0 ? -1 : 0);
    break;
  }
  case 2:
  case 3:
    report("mkdir", mkdir(Path, 0775));
    break;
  case 4:
    // The working directory may move, but it and the top stay.
    if (!realpath(Path, Other) ||
        !strstr(getcwd((char[PATH_MAX]){0}, PATH_MAX), Other))
      report("rmdir", rmdir(Path));
    break;
  case 5:
  case 6:
    report("unlink", unlink(Path));
    break;
  case 7:
    choosePath(Other);
    if (strcmp(Path, Top) != 0 && strcmp(Other, Top) != 0)
      report("rename", rename(Path, Other));
    break;
  case 8:
    report("symlink", symlink(PICK(Targets), Path));
    break;
  case 9:
    choosePath(Other);
    report("link", link(Path, Other));
    break;
  case 10:
    describe(below(2) ? stat(Path, &Status) : lstat(Path, &Status), &Status);
    break;
  case 11:
    report("readlink", readlink(Path, Other, 3));
    break;
  case 12:
    if (report("chdir", chdir(Path)) == 0)
      puts(getcwd(Other, sizeof Other) + strlen(Top));
    break;
  case 13:
    report("scandir", scandir(Path, &Entries, NULL, alphasort));
    break;
  case 14:
    close(Folder);
    Folder = open(Path, O_RDONLY | O_DIRECTORY);
    report("open folder", Folder < 0 ? -1 : 0);
    break;
  default:
    // The runner no longer knows a folder that has been removed.
    if (fstat(Folder, &Status) != 0 || Status.st_nlink > 0)
      describe(fstatat(Folder, PICK(Targets), &Status, 0), &Status);
  }
}

int main(int Count, char **Words) {
  State = Count == 2 ? strtoul(Words[1], NULL, 10) : 0;
  umask(027);
  Folder = open(getcwd(Top, sizeof Top), O_RDONLY);
  for (int Step = 0; Step < 5000; ++Step) {
    int *File = &PICK(Files);
    if (access(".", F_OK) != 0 || !isInside("."))
      report("back", chdir(Top));
    if (below(3))
      callOnPath(File);
    else
      callOnFile(File);
  }
}
