// RUN: %{build-here} -O2 && stackvm-run test.wasm

#include "Inputs/expect.h"
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  ReadWrite = PROT_READ | PROT_WRITE,
  Anonymous = MAP_PRIVATE | MAP_ANONYMOUS
};

static void files(void) {
  int Writable = open("data", O_RDWR | O_CREAT, 0600),
      Readable = open("data", O_RDONLY);
  EXPECT(write(Writable, "text", 4) == 4);
  const char *Text = mmap(NULL, 4, PROT_READ, MAP_SHARED, Readable, 0);
  EXPECT(Text != MAP_FAILED && strcmp(Text, "text") == 0);
  char *Copy = mmap(NULL, 4, ReadWrite, MAP_PRIVATE, Readable, 0);
  EXPECT(Copy != MAP_FAILED && (Copy[0] = 'n') && Text[0] == 't');
  // The writes would never reach the file.
  EXPECT(mmap(NULL, 4, ReadWrite, MAP_SHARED, Writable, 0) == MAP_FAILED &&
         errno == ENODEV);
  EXPECT(mmap(NULL, 4, ReadWrite, MAP_SHARED, Readable, 0) == MAP_FAILED &&
         errno == EACCES);
  EXPECT(mmap(NULL, 4, PROT_READ, MAP_PRIVATE, 99, 0) == MAP_FAILED &&
         errno == EBADF);
}

static void pages(void) {
  size_t Page = sysconf(_SC_PAGESIZE);
  // Far more than all of memory, unless the parts of each add up to a free
  // block.
  for (int Round = 0; Round < 300; ++Round) {
    char *Start = mmap(NULL, 256 * Page, ReadWrite, Anonymous, -1, 0);
    EXPECT(Start != MAP_FAILED && (size_t)Start % Page == 0 &&
           Start[Page] == 0);
    Start[Page] = Start[2 * Page] = 1;
    EXPECT(munmap(Start, Page) == 0 &&
           munmap(Start + 3 * Page, 253 * Page) == 0);
    EXPECT_FAILURE(ENOMEM, msync(Start, Page, MS_SYNC));
    EXPECT(madvise(Start + 2 * Page, Page, MADV_DONTNEED) == 0);
    EXPECT(Start[Page] == 1 && Start[2 * Page] == 0);
    EXPECT_FAILURE(ENOTSUP, mprotect(Start + Page, Page, PROT_NONE));
    EXPECT(munmap(Start + Page, 2 * Page) == 0);
  }
  EXPECT(mmap(NULL, -1, ReadWrite, Anonymous, -1, 0) == MAP_FAILED &&
         errno == ENOMEM);
}

int main(void) {
  files();
  pages();
}
