/* Without threads, pthread_create is still declared, and fails with EAGAIN.
   libc++'s headers call it, also where no driver defines this macro. */
#ifndef _WASI_EMULATED_PTHREAD
#define _WASI_EMULATED_PTHREAD 1
#pragma push_macro("_WASI_EMULATED_PTHREAD")
#endif

#include_next <features.h>
