// Does what its arguments say to files, and stops at the first failure.

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int show(const char *Path) {
  FILE *File = fopen(Path, "r");
  if (!File)
    return -1;
  for (int C; (C = getc(File)) != EOF;)
    putchar(C);
  return fclose(File);
}

static int store(const char *Path) {
  FILE *File = fopen(Path, "w");
  return File && fputs("written\n", File) >= 0 ? fclose(File) : -1;
}

static int list(const char *Path) {
  struct dirent **Entries;
  int Count = scandir(Path, &Entries, NULL, alphasort);
  for (int I = 0; I < Count; ++I)
    printf("%s%c", Entries[I]->d_name, I + 1 < Count ? ' ' : '\n');
  return Count < 0 ? -1 : 0;
}

static int print(const char *Text) { return Text ? puts(Text) < 0 : -1; }

static int perform(const char *Verb, const char *Path, const char *Other) {
  char Room[4096];
#define ON(Name, Action)                                                       \
  if (strcmp(Verb, Name) == 0)                                                 \
  return Action
  ON("read", show(Path));
  ON("write", store(Path));
  ON("list", list(Path));
  ON("mkdir", mkdir(Path, 0777));
  ON("remove", remove(Path));
  ON("rename", rename(Path, Other));
  ON("link", link(Path, Other));
  ON("symlink", symlink(Path, Other));
#ifndef NO_CHMOD
  ON("chmod", chmod(Path, 0));
#endif
  ON("getcwd", print(getcwd(Room, sizeof Room)));
  ON("getenv", print(getenv(Path)));
  ON("basename", show(strrchr(Path, '/') + 1));
#ifndef NO_CHDIR
  ON("chdir", chdir(Path));
#endif
  abort();
}

/// Each argument is VERB=PATH or VERB=PATH,PATH. After a `!` it must fail.
int main(int Count, char **Words) {
  setvbuf(stdout, NULL, _IONBF, 0);
  for (int I = 1; I < Count; ++I) {
    int MustFail = Words[I][0] == '!';
    char *Verb = strtok(Words[I] + MustFail, "=");
    char *Path = strtok(NULL, ","), *Other = strtok(NULL, "");
    int Failed = perform(Verb, Path, Other) != 0;
    if (Failed)
      perror(Path);
    if (Failed != MustFail)
      return fprintf(stderr, "unexpected result of %s %s\n", Verb, Path), 1;
  }
}
