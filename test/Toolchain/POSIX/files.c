// RUN: %{build-here} -O2 && stackvm-run test.wasm

#define _GNU_SOURCE
#include "Inputs/expect.h"
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <unistd.h>

static struct stat statusOf(const char *Path) {
  struct stat Status;
  EXPECT(lstat(Path, &Status) == 0);
  return Status;
}

static void masksAndOwners(void) {
  umask(027);
  EXPECT(umask(077) == 027);
  EXPECT(mknod("a", S_IFREG | 0666, 0) == 0 &&
         statusOf("a").st_mode == (S_IFREG | 0600));
  EXPECT(statusOf("a").st_uid == getuid());
  EXPECT(chown("a", getuid(), -1) == 0);
  EXPECT_FAILURE(EPERM, chown("a", getuid() + 1, -1));
  EXPECT_FAILURE(ENOENT, chown("missing", -1, -1));
}

static void specialFiles(void) {
  EXPECT_FAILURE(ENOSYS, mkfifo("fifo", 0600));
  EXPECT_FAILURE(ENOENT, access("fifo", F_OK));
  EXPECT_FAILURE(EEXIST, mkfifo("a", 0600));
  EXPECT(major(makedev(5000, 70000)) == 5000 &&
         minor(makedev(5000, 70000)) == 70000);
}

static void timesOfFiles(void) {
  const struct timeval Early[] = {{10, 0}, {20, 500000}},
                       Late[] = {{30, 0}, {40, 0}};
  EXPECT(futimes(open("a", O_RDWR), Early) == 0);
  EXPECT(symlink("a", "link") == 0 && lutimes("link", Late) == 0);
  EXPECT(statusOf("a").st_mtime == 20 &&
         statusOf("a").st_mtim.tv_nsec == 500000000);
  EXPECT(statusOf("link").st_mtime == 40);
}

static void copiesRanges(void) {
  int From = open("a", O_RDWR), To = open("b", O_RDWR | O_CREAT, 0600);
  off_t Offset = 4;
  char Text[8] = "";
  EXPECT(pwrite(From, "abcdef", 6, 0) == 6);
  EXPECT(copy_file_range(From, &Offset, To, NULL, 100, 0) == 2 && Offset == 6);
  EXPECT(copy_file_range(From, NULL, To, NULL, 3, 0) == 3 &&
         lseek(From, 0, SEEK_CUR) == 3);
  EXPECT(pread(To, Text, 7, 0) == 5 && strcmp(Text, "efabc") == 0);
}

int main(void) {
  masksAndOwners();
  specialFiles();
  timesOfFiles();
  copiesRanges();
}
