// RUN: stackvm-cc %s -o %t.wasm && sh -c 'stackvm-run "$0" "$(date +%%s)"' %t.wasm

#include <assert.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static long long now(clockid_t Clock) {
  struct timespec Time;
  assert(clock_gettime(Clock, &Time) == 0);
  return Time.tv_sec * 1000000000LL + Time.tv_nsec;
}

int main(int Count, char **Words) {
  assert(Count == 2 && time(NULL) >= strtoll(Words[1], NULL, 10));

  // Sleep takes time, but not the processor's.
  long long Start = now(CLOCK_MONOTONIC);
  clock_t Used = clock();
  usleep(600000);
  assert(now(CLOCK_MONOTONIC) - Start >= 600000000);
  assert(clock() - Used < CLOCKS_PER_SEC * 3 / 10);

  long long End = now(CLOCK_REALTIME) + 20000000;
  struct timespec Until = {End / 1000000000, (long)(End % 1000000000)};
  assert(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &Until, NULL) == 0);
  assert(now(CLOCK_REALTIME) >= End);

  // Work moves every clock, and none goes back.
  long long Thread = now(CLOCK_THREAD_CPUTIME_ID), Last = 0;
  for (Used = clock(); clock() - Used < CLOCKS_PER_SEC / 5;) {
    long long Real = now(CLOCK_REALTIME);
    assert(Real >= Last);
    Last = Real;
  }
  assert(now(CLOCK_THREAD_CPUTIME_ID) > Thread);
}
