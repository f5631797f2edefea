#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

static jmp_buf Buffer;

__attribute__((noinline)) static void leave(void) { longjmp(Buffer, 3); }

void useSystem(size_t SizeOfJumpBuffer) {
  switch (setjmp(Buffer)) {
  case 0:
    leave();
    break;
  case 3:
    puts(SizeOfJumpBuffer == sizeof Buffer ? "jumped 3" : "jmp_buf differs");
    break;
  default:
    abort();
  }

  errno = 0;
  if (strtol("99999999999999999999", NULL, 10) && errno == ERANGE)
    puts("errno is ERANGE");

  struct stat Status;
  struct timespec Time;
  printf("folder %d, clock %d\n",
         stat(".", &Status) == 0 && S_ISDIR(Status.st_mode),
         clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Time) == 0);
}
