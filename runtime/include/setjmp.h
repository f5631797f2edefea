/* Non-local jumps, carried by WebAssembly exceptions. Valid as C89 and C++.

   This header stands in for wasi-libc's, whose jmp_buf is ten times as large as
   its functions need. The size is part of the layout of users' structs. */

#ifndef STACKVM_SETJMP_H
#define STACKVM_SETJMP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct __jmp_buf_tag {
  void *__invocation;
  unsigned int __label;
  /* The compiler reads these two through the thrown pointer. */
  struct {
    void *__env;
    int __value;
  } __jump;
} jmp_buf[1];

/* The compiler rewrites each call, so no library defines this function. */
int setjmp(jmp_buf) __attribute__((__returns_twice__));
void longjmp(jmp_buf, int) __attribute__((__noreturn__));

#ifndef __STRICT_ANSI__
#define __STACKVM_POSIX_JUMPS
#elif defined(_POSIX_SOURCE) || defined(_POSIX_C_SOURCE) ||                    \
    defined(_XOPEN_SOURCE) || defined(_GNU_SOURCE) || defined(_BSD_SOURCE) ||  \
    defined(_DEFAULT_SOURCE)
#define __STACKVM_POSIX_JUMPS
#endif

#ifdef __STACKVM_POSIX_JUMPS
typedef jmp_buf sigjmp_buf;
#define _setjmp setjmp
#define _longjmp longjmp

/* Only StackVM's own C library has a mask of signals. */
#if __has_include(<bits/stackvm.h>)
/* Each returns the buffer to use. */
struct __jmp_buf_tag *__stackvm_save_mask(sigjmp_buf, int);
struct __jmp_buf_tag *__stackvm_restore_mask(sigjmp_buf);

#define sigsetjmp(env, save_mask) setjmp(__stackvm_save_mask(env, save_mask))
#define siglongjmp siglongjmp
static __inline__
    __attribute__((__noreturn__)) void siglongjmp(sigjmp_buf __env,
                                                  int __value) {
  longjmp(__stackvm_restore_mask(__env), __value);
}
#else
#define sigsetjmp(env, save_mask) ((void)(save_mask), setjmp(env))
#define siglongjmp longjmp
#endif
#undef __STACKVM_POSIX_JUMPS
#endif

#define setjmp setjmp

#ifdef __cplusplus
}
#endif

#endif
