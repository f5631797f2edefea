/// The processor time that a program has used. libc's times and getrusage go
/// through __clock too.

#include <time.h>
#include <wasi/api.h>

static_assert(CLOCKS_PER_SEC == 1000000000, "WASI counts nanoseconds");

static __wasi_clockid_t Source = __WASI_CLOCKID_PROCESS_CPUTIME_ID;
static __wasi_timestamp_t Start;

/// The engine's own start is not the program's work. An engine that has no
/// clock for processor time leaves only the time that has passed.
[[gnu::constructor(101)]] static void startClock(void) {
  if (__wasi_clock_time_get(Source, 1, &Start) == __WASI_ERRNO_SUCCESS)
    return;
  Source = __WASI_CLOCKID_MONOTONIC;
  (void)__wasi_clock_time_get(Source, 1, &Start);
}

clock_t __clock(void) {
  __wasi_timestamp_t Now;
  if (__wasi_clock_time_get(Source, 1, &Now) != __WASI_ERRNO_SUCCESS)
    return -1;
  return (clock_t)(Now - Start);
}

[[gnu::weak]] clock_t clock(void) { return __clock(); }
