/* Projects turn off under __wasi__ what older toolchains lacked, such as
   exceptions and threads, and -U__wasi__ gets that back. Most of the C
   library's headers include this one, which would then stop the compile. */

#ifdef __wasi__
#include_next <wasi/api.h>
#else
#define __wasi__ 1
#include_next <wasi/api.h>
#undef __wasi__
#endif
