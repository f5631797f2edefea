// A program learns who it is and what it has used, and can complain.
// RUN: %{build-here} -O2
// RUN: sh -c 'echo "$(id -u) $(id -g) $$"; exec stackvm-run test.wasm' > out 2> errors
// RUN: FileCheck %s < out
// CHECK: [[NUMBERS:[0-9]+ [0-9]+ [0-9]+]]{{$}}
// CHECK-NEXT: [[NUMBERS]]{{$}}
// RUN: FileCheck %s --check-prefix=SAID --match-full-lines < errors
// SAID: test.wasm: file 1: No such file or directory
// SAID-NEXT: tool: logged 2: No such file or directory
// SAID-NEXT: test.wasm: done

#include "Inputs/expect.h"
#include <arpa/inet.h>
#include <err.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <syslog.h>
#include <unistd.h>

static void usage(void) {
  struct tms Before, After;
  clock_t Start = times(&Before);
  usleep(300000);
  clock_t Ticks = times(&After) - Start;
  EXPECT(sysconf(_SC_CLK_TCK) == 100 && Ticks >= 29 && Ticks < 100000);
  EXPECT(After.tms_utime - Before.tms_utime < Ticks);
  struct rusage Used;
  void *volatile Block = malloc(20 << 20);
  EXPECT(Block && getrusage(RUSAGE_SELF, &Used) == 0 &&
         Used.ru_maxrss > 20 << 10);
}

int main(void) {
  printf("%u %u %d\n", getuid(), getgid(), getpid());
  usage();
  char Random[32] = "", Zeros[32] = "";
  EXPECT(getrandom(Random, 32, 0) == 32 && memcmp(Random, Zeros, 32) != 0);
  EXPECT(strcmp(inet_ntoa((struct in_addr){inet_addr("127.1")}), "127.0.0.1") ==
         0);
  EXPECT((size_t)memalign(4096, 1) % 4096 == 0);

  errno = ENOENT;
  warn("file %d", 1);
  openlog("tool", 0, LOG_USER);
  setlogmask(LOG_UPTO(LOG_INFO));
  syslog(LOG_DEBUG, "masked");
  syslog(LOG_INFO, "logged %d: %m", 2);
  errx(0, "done");
}
