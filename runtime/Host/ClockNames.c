/// What CLOCK_PROCESS_CPUTIME_ID and CLOCK_THREAD_CPUTIME_ID point to.

#include <wasi/api.h>

/// As wasi-libc has it.
struct __clockid {
  __wasi_clockid_t ID;
};

[[gnu::weak]] const struct __clockid _CLOCK_PROCESS_CPUTIME_ID = {
    __WASI_CLOCKID_PROCESS_CPUTIME_ID};
[[gnu::weak]] const struct __clockid _CLOCK_THREAD_CPUTIME_ID = {
    __WASI_CLOCKID_THREAD_CPUTIME_ID};
