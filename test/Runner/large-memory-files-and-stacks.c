// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: stackvm-cc -O0 %s -o a.wasm && stackvm-run a.wasm
// RUN: stackvm-cc -O2 %s -o a.wasm && stackvm-run a.wasm

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static volatile int Sink;

static int down(int Depth) {
  if (Depth == 0)
    return 0;
  int Below = down(Depth - 1);
  Sink = Below;
  return Below + 1;
}

int main(void) {
  assert(down(200000) == 200000);

  // Neither the memory nor the file is touched, so both stay small.
  static char *volatile Blocks[3];
  for (int I = 0; I < 3; ++I)
    Blocks[I] = malloc(1200 << 20);
  assert(Blocks[2]);
  char *High = Blocks[2] + (1100 << 20);
  assert((uintptr_t)High > 3U << 30);
  memcpy(High, "large", 6);
  struct stat *Status = (struct stat *)(High + 64);

  const off_t Far = 5LL << 30;
  int File = open(High, O_CREAT | O_RDWR, 0600);
  assert(lseek(File, Far, SEEK_SET) == Far && write(File, High, 5) == 5);
  assert(stat(High, Status) == 0 && Status->st_size == Far + 5);
  assert(pread(File, High + 8, 9, Far + 2) == 3 && High[8] == 'r');
  assert(getcwd(High + 4096, 4096) && unlink(High) == 0);

  // An address outside the memory is an error, as it is natively.
  assert(write(File, (char *)0xfffffff0, 8) < 0 && errno == EFAULT);
}
