/// A `system` for libc++'s tests of <filesystem>, whose scratch folders are
/// made and removed by three commands. It does those itself, and refuses any
/// other.

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int makeFolders(const char *Path) {
  char Part[PATH_MAX];
  for (const char *End = Path; *End; ++End)
    if (End[1] == '/' || !End[1]) {
      snprintf(Part, sizeof Part, "%.*s", (int)(End + 1 - Path), Path);
      mkdir(Part, 0777);
    }
  struct stat Status;
  return stat(Path, &Status) || !S_ISDIR(Status.st_mode);
}

/// Opens a tree to everyone, and then removes it if \p Removes.
static int clear(const char *Path, int Removes) {
  struct stat Status;
  if (lstat(Path, &Status))
    return !Removes;
  int Failed = !S_ISLNK(Status.st_mode) && chmod(Path, 0777);
  DIR *Folder = S_ISDIR(Status.st_mode) ? opendir(Path) : NULL;
  if (Folder) {
    char Inner[PATH_MAX];
    for (struct dirent *Entry; (Entry = readdir(Folder));)
      if (strcmp(Entry->d_name, ".") != 0 && strcmp(Entry->d_name, "..") != 0) {
        snprintf(Inner, sizeof Inner, "%s/%s", Path, Entry->d_name);
        Failed |= clear(Inner, Removes);
      }
    closedir(Folder);
  }
  return Failed || (Removes && remove(Path));
}

static const char *after(const char *Start, const char *Command) {
  return strncmp(Command, Start, strlen(Start)) == 0 ? Command + strlen(Start)
                                                     : NULL;
}

int system(const char *Command) {
  const char *Path;
  if (!Command)
    return 0;
  if ((Path = after("mkdir -p ", Command)))
    return makeFolders(Path);
  if ((Path = after("chmod -R 777 ", Command)))
    return clear(Path, 0);
  if ((Path = after("rm -rf ", Command)))
    return clear(Path, 1);
  errno = ENOSYS;
  return -1;
}
