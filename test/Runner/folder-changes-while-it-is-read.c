// Every entry that stays is seen exactly once, whatever else comes and goes.
// RUN: rm -rf %t && mkdir %t && cd %t && stackvm-cc %s -o %t.wasm
// RUN: stackvm-run %t.wasm

#include <assert.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { Count = 2000 };

static const char *nameOf(char Kind, long Number) {
  static char Name[200];
  snprintf(Name, sizeof Name, "%c%0*ld", Kind, (int)(Number % 150), Number);
  return Name;
}

int main(void) {
  static int Seen[Count];
  for (int I = 0; I < Count; ++I)
    assert(fclose(fopen(nameOf('a', I), "w")) == 0);
  DIR *Folder = opendir(".");
  for (struct dirent *Entry; (Entry = readdir(Folder));) {
    if (Entry->d_name[0] != 'a')
      continue;
    long Number = strtol(Entry->d_name + 1, NULL, 10);
    assert(Entry->d_type == DT_REG && Entry->d_ino && Seen[Number]++ == 0);
    assert(rename(Entry->d_name, nameOf('b', Number)) == 0);
  }
  for (int I = 0; I < Count; ++I)
    assert(Seen[I] == 1);

  // A place that telldir gave can be found again, and rewinddir sees changes.
  rewinddir(Folder);
  for (int I = 0; I < Count / 2; ++I)
    assert(readdir(Folder)->d_name[0] != 'a');
  long Place = telldir(Folder);
  char *Next = strdup(readdir(Folder)->d_name);
  while (readdir(Folder)) {
  }
  seekdir(Folder, Place);
  assert(strcmp(readdir(Folder)->d_name, Next) == 0);
  free(Next);
}
