// RUN: rm -rf %t && mkdir %t && cd %t && stackvm-cc -D_GNU_SOURCE -w %s -o a.wasm
// RUN: sh -c 'umask 022 && stackvm-run a.wasm'
// RUN: sh -c 'stat -c "%%n %%a" m-*' | FileCheck %s
// FLAGS: -D_GNU_SOURCE

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static unsigned modeOf(const char *Path) {
  struct stat Status;
  assert(stat(Path, &Status) == 0 && Status.st_uid == getuid());
  return Status.st_mode & 0777;
}

static void makeWithModes(void) {
  // CHECK: m-1{{......}} 600
  char File[] = "m-1XXXXXX";
  assert(mkstemp(File) >= 0 && modeOf(File) == 0600);
  // CHECK: m-2{{......}}.txt 600
  char Suffixed[] = "m-2XXXXXX.txt";
  assert(fcntl(mkostemps(Suffixed, 4, O_APPEND), F_GETFL) & O_APPEND);
  // CHECK: m-3{{......}} 700
  char Folder[] = "m-3XXXXXX";
  assert(mkdtemp(Folder) == Folder);
  // CHECK: m-4 440
  assert(write(open("m-4", O_CREAT | O_WRONLY, 0462), "x", 1) == 1);
  // A call that failed leaves no mode behind.
  // CHECK: m-5 644
  assert(openat(99, "m-5", O_CREAT | O_WRONLY, 0600) < 0 && fopen("m-5", "w"));
  // CHECK: m-6 751
  assert(fchmod(creat("m-6", 0600), 0751) == 0 && access("m-6", X_OK) == 0);
  assert(access("m-5", X_OK) < 0 && errno == EACCES);
  // Programs for wasi-libc could leave the mode out.
  // CHECK: m-7 644
  assert(open("m-7", O_CREAT | O_WRONLY) >= 0);
  // CHECK: m-8 700
  assert(umask(077) == 022 && mkdir("m-8", 0777) == 0);
}

int main(void) {
  makeWithModes();
  char Short[] = "aXXXXX", Missing[] = "absent/XXXXXX";
  assert(mkstemp(Short) < 0 && errno == EINVAL);
  assert(mkstemp(Missing) < 0 && errno == ENOENT);

  FILE *Nameless = tmpfile();
  struct stat Status;
  assert(Nameless && fputs("x", Nameless) >= 0);
  assert(fseek(Nameless, 0, SEEK_SET) == 0 && getc(Nameless) == 'x');
  assert(fstat(fileno(Nameless), &Status) == 0 && Status.st_nlink == 0);

  char First[L_tmpnam];
  assert(tmpnam(First) && strcmp(First, tmpnam(NULL)) != 0);
  assert(strlen(First) < L_tmpnam && fopen(First, "wx"));
  unsetenv("TMPDIR");
  assert(strncmp(tempnam(".", "prefixes"), "./prefi", 7) == 0);

  char Small[2];
  assert(!getcwd(Small, sizeof Small) && errno == ERANGE);
  assert(symlink("m-8/../m-5", "link") == 0);
  assert(strcmp(realpath("link", NULL) + strlen(getcwd(NULL, 0)), "/m-5") == 0);
  assert(!realpath("absent", NULL) && errno == ENOENT);

  struct statvfs Space;
  assert(statvfs(".", &Space) == 0 && Space.f_blocks > 0);

  struct timespec Times[] = {{.tv_nsec = UTIME_OMIT}, {1700000000, 123456789}};
  assert(utimensat(AT_FDCWD, "link", Times, 0) == 0 && !stat("m-5", &Status));
  assert(Status.st_mtim.tv_sec == 1700000000);
  assert(Status.st_mtim.tv_nsec == 123456789);
}
