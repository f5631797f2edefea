/// The compiler rewrites calls of `longjmp`. This definition serves objects
/// that were compiled without the rewriting.

_Noreturn void __wasm_longjmp(void *Buffer, int Value);

_Noreturn void jump(void *Buffer, int Value) __asm__("longjmp");
_Noreturn void jump(void *Buffer, int Value) { __wasm_longjmp(Buffer, Value); }
