/// Temporary files and folders, which only their owner may read.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char Placeholder[] = "XXXXXX";
enum { RandomLength = sizeof Placeholder - 1, Attempts = 100 };

/// Claims a name. Returns -1 with EEXIST if it is taken.
typedef int Claim(const char *Name, int Flags);

static int claimFile(const char *Name, int Flags) {
  return open(Name, (Flags & ~O_ACCMODE) | O_RDWR | O_CREAT | O_EXCL, 0600);
}

static int claimFolder(const char *Name, int) { return mkdir(Name, 0700); }

static int claimNothing(const char *Name, int) {
  struct stat Status;
  if (lstat(Name, &Status) == 0)
    errno = EEXIST;
  return errno == ENOENT ? 0 : -1;
}

/// Fills in the six Xs before the suffix until the name can be claimed.
static int chooseName(char *Template, int SuffixLength, Claim *Take,
                      int Flags) {
  static const char Letters[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  long Start = (long)strlen(Template) - RandomLength - SuffixLength;
  if (SuffixLength < 0 || Start < 0 ||
      memcmp(Template + Start, Placeholder, RandomLength) != 0) {
    errno = EINVAL;
    return -1;
  }
  int EarlierError = errno;
  for (int Attempt = 0; Attempt < Attempts; ++Attempt) {
    unsigned char Random[RandomLength];
    if (getentropy(Random, sizeof Random) != 0)
      break;
    for (int I = 0; I < RandomLength; ++I)
      Template[Start + I] = Letters[Random[I] % (sizeof Letters - 1)];
    int Result = Take(Template, Flags);
    if (Result >= 0) {
      errno = EarlierError;
      return Result;
    }
    if (errno != EEXIST)
      break;
  }
  memcpy(Template + Start, Placeholder, RandomLength);
  return -1;
}

[[gnu::weak]] int mkostemps(char *Template, int SuffixLength, int Flags) {
  return chooseName(Template, SuffixLength, claimFile, Flags);
}

[[gnu::weak]] int mkstemps(char *Template, int SuffixLength) {
  return chooseName(Template, SuffixLength, claimFile, 0);
}

[[gnu::weak]] int mkostemp(char *Template, int Flags) {
  return chooseName(Template, 0, claimFile, Flags);
}

[[gnu::weak]] int mkstemp(char *Template) {
  return chooseName(Template, 0, claimFile, 0);
}

[[gnu::weak]] char *mkdtemp(char *Template) {
  return chooseName(Template, 0, claimFolder, 0) < 0 ? nullptr : Template;
}

[[gnu::weak]] char *mktemp(char *Template) {
  if (chooseName(Template, 0, claimNothing, 0) < 0)
    *Template = '\0';
  return Template;
}

static bool isFolder(const char *Path) {
  struct stat Status;
  return Path && *Path && stat(Path, &Status) == 0 && S_ISDIR(Status.st_mode);
}

/// Other engines have no /tmp unless they are told to.
static const char *defaultFolder(void) {
  return isFolder("/tmp") ? "/tmp" : ".";
}

/// Writes "FOLDER/PREFIXXXXXXX" to Name, and returns that. At most five
/// characters of the prefix count.
static char *makeTemplate(char *Name, const char *Folder, const char *Prefix) {
  char *End = stpcpy(stpcpy(Name, Folder), "/");
  stpcpy(mempcpy(End, Prefix, strnlen(Prefix, 5)), Placeholder);
  return Name;
}

/// The room that a template needs beyond its folder's name.
enum { TemplateRoom = sizeof "/12345XXXXXX" };

[[gnu::weak]] FILE *tmpfile(void) {
  char Name[sizeof "/tmp" + TemplateRoom];
  int File =
      chooseName(makeTemplate(Name, defaultFolder(), "tmp"), 0, claimFile, 0);
  if (File < 0)
    return nullptr;
  unlink(Name);
  FILE *Stream = fdopen(File, "w+");
  if (!Stream)
    close(File);
  return Stream;
}

[[gnu::weak]] char *tmpnam(char *Name) {
  static char Kept[sizeof "/tmp" + TemplateRoom];
  Name = makeTemplate(Name ? Name : Kept, defaultFolder(), "file");
  return chooseName(Name, 0, claimNothing, 0) < 0 ? nullptr : Name;
}

[[gnu::weak]] char *tempnam(const char *Folder, const char *Prefix) {
  const char *Chosen = getenv("TMPDIR");
  if (!isFolder(Chosen))
    Chosen = isFolder(Folder) ? Folder : defaultFolder();
  char *Name = malloc(strlen(Chosen) + TemplateRoom);
  if (Name && chooseName(makeTemplate(Name, Chosen, Prefix ? Prefix : "file"),
                         0, claimNothing, 0) == 0)
    return Name;
  free(Name);
  return nullptr;
}
