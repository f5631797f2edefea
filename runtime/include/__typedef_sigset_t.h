/* Replaces wasi-libc's placeholder, whose one byte cannot hold the signals. */

#ifndef __wasilibc___typedef_sigset_t_h
#define __wasilibc___typedef_sigset_t_h

/* Signal N is bit N - 1. */
__extension__ typedef unsigned long long sigset_t;

#endif
