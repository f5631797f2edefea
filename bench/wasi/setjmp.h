// WASI's libc has no setjmp.h. This one serves programs that never jump.

#ifndef STACKVM_BENCH_WASI_SETJMP_H
#define STACKVM_BENCH_WASI_SETJMP_H

typedef int jmp_buf[1];

#define setjmp(Buffer) ((void)(Buffer), 0)
#define longjmp(Buffer, Value) __builtin_trap()

#endif
