// One process holds locks while it feeds another, which meets them.
// RUN: %{build-here} -O2
// RUN: stackvm-run test.wasm holder | stackvm-run test.wasm

#include "Inputs/expect.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static void hold(int File) {
  struct flock Range = {.l_type = F_WRLCK, .l_start = 10, .l_len = 5};
  EXPECT(fcntl(File, F_SETLK, &Range) == 0 && flock(File, LOCK_EX) == 0);
  printf("%d\n", getpid());
  fflush(stdout);
  for (int Tries = 0; Tries < 6000 && access("met", F_OK) != 0; ++Tries)
    usleep(10000);
}

static void meet(int File) {
  char Holder[16];
  EXPECT(fgets(Holder, sizeof Holder, stdin));
  struct flock Range = {.l_type = F_RDLCK, .l_len = 12};
  EXPECT_FAILURE(EAGAIN, fcntl(File, F_SETLK, &Range));
  EXPECT(fcntl(File, F_GETLK, &Range) == 0 && Range.l_type == F_WRLCK);
  EXPECT(Range.l_start == 10 && Range.l_pid == strtol(Holder, NULL, 10));
  EXPECT(lockf(File, F_TLOCK, 10) == 0 && lockf(File, F_ULOCK, 10) == 0);
  EXPECT_FAILURE(EACCES, lockf(File, F_TEST, 11));
  EXPECT_FAILURE(EWOULDBLOCK, flock(File, LOCK_SH | LOCK_NB));
  EXPECT_FAILURE(EBADF, flock(99, LOCK_EX));
  // These wait until the holder has ended.
  EXPECT(creat("met", 0600) >= 0 && lockf(File, F_LOCK, 0) == 0 &&
         flock(File, LOCK_EX) == 0);
}

int main(int Count, char **Arguments) {
  (Count > 1 ? hold : meet)(open("data", O_RDWR | O_CREAT, 0600));
}
