/* What StackVM's headers share. They are searched before the C library's, and
   add what wasi-libc leaves out. docs/using/posix.md says how each call
   behaves. Like any system header, they must suit every C and C++ standard. */

#ifndef __STACKVM_BITS_STACKVM_H
#define __STACKVM_BITS_STACKVM_H

#include <features.h>

/* A strictly conforming program may use the added names for its own ends. */
#if defined(_GNU_SOURCE) || defined(_BSD_SOURCE)
#define __STACKVM_BSD
#endif
#if defined(__STACKVM_BSD) || defined(_POSIX_SOURCE) ||                        \
    defined(_POSIX_C_SOURCE) || defined(_XOPEN_SOURCE)
#define __STACKVM_POSIX
#endif

#ifdef __cplusplus
#define __STACKVM_BEGIN extern "C" {
#define __STACKVM_END }
#else
#define __STACKVM_BEGIN
#define __STACKVM_END
#endif

#endif
