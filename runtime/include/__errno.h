/* wasi-libc's errno is thread-local, which means one thing in code with atomics
   and another in code without. Only a program for threads is sure to agree with
   its C library. Any other asks the library for the address, and then links
   with every variant of it. */
#ifdef _REENTRANT
#include_next <__errno.h>
#elif !defined(errno)

#ifdef __cplusplus
extern "C"
#endif
    int *__errno_location(void) __attribute__((__const__, __nothrow__));

#define errno (*__errno_location())

#endif
