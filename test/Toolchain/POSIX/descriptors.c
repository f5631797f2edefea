// Copies of a descriptor share its offset, also those of the standard streams.
// RUN: %{build-here} -O2 && stackvm-run test.wasm | FileCheck %s
// CHECK-NOT: captured
// CHECK: restored

#include "Inputs/expect.h"
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void copies(int File) {
  int Copy = dup(File);
  EXPECT(Copy > File && write(File, "ab", 2) == 2 && write(Copy, "c", 1) == 1);
  EXPECT(close(Copy) == 0 && lseek(File, 0, SEEK_CUR) == 3);
  EXPECT_FAILURE(EBADF, fcntl(Copy, F_GETFD));
  EXPECT_FAILURE(EBADF, dup(Copy));
  EXPECT_FAILURE(EBADF, dup2(Copy, Copy));
  EXPECT(dup2(File, File) == File);
  EXPECT(fcntl(File, F_DUPFD, 50) == 50);
  EXPECT(fcntl(File, F_DUPFD, 50) == 51);
  EXPECT((fcntl(51, F_GETFL) & O_ACCMODE) == O_RDWR);
}

static void capturesOutput(int File) {
  int Saved = dup(STDOUT_FILENO);
  EXPECT(dup2(File, STDOUT_FILENO) == STDOUT_FILENO);
  printf("captured");
  fflush(stdout);
  EXPECT(dup2(Saved, STDOUT_FILENO) == STDOUT_FILENO && close(Saved) == 0);
  char Text[16] = "";
  EXPECT(pread(File, Text, 15, 0) == 11 && strcmp(Text, "abccaptured") == 0);
  puts("restored");
}

static void pipes(void) {
  int Ends[2];
  char Text[8];
  EXPECT(pipe(Ends) == 0 && write(Ends[1], "xyz", 3) == 3 &&
         close(Ends[1]) == 0);
  EXPECT(read(Ends[0], Text, 8) == 3 && memcmp(Text, "xyz", 3) == 0);
  EXPECT(read(Ends[0], Text, 8) == 0);
  EXPECT(pipe2(Ends, O_NONBLOCK) == 0);
  EXPECT_FAILURE(EAGAIN, read(Ends[0], Text, 8));
}

int main(void) {
  int File = open("data", O_RDWR | O_CREAT, 0600);
  copies(File);
  capturesOutput(File);
  pipes();
}
