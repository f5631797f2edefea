/// The calls into which the compiler rewrites setjmp and longjmp.
///
/// A jump is an exception. Each function that called setjmp catches it, asks
/// whether the buffer belongs to this invocation, and throws it on if not.

#include "../include/setjmp.h"

enum { LongjmpTag = 1 };

void __wasm_setjmp(jmp_buf Env, unsigned Label, void *Invocation) {
  Env->__invocation = Invocation;
  Env->__label = Label;
}

/// Returns the label to resume at, or 0 if another invocation set the buffer.
unsigned __wasm_setjmp_test(jmp_buf Env, void *Invocation) {
  return Env->__invocation == Invocation ? Env->__label : 0;
}

_Noreturn void __wasm_longjmp(jmp_buf Env, int Value) {
  Env->__jump.__env = Env;
  Env->__jump.__value = Value ? Value : 1;
  __builtin_wasm_throw(LongjmpTag, &Env->__jump);
}

/// Serves objects that jump but were compiled without the rewriting.
void longjmp(jmp_buf Env, int Value) { __wasm_longjmp(Env, Value); }
