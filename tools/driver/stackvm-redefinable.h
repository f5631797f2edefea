/* The drivers define these macros, and so do programs written for wasi-libc,
   with any value. clang lets a macro that was pushed be defined again without a
   warning. */
#pragma push_macro("_WASI_EMULATED_SIGNAL")
#pragma push_macro("_WASI_EMULATED_PROCESS_CLOCKS")
#pragma push_macro("_WASI_EMULATED_MMAN")
#pragma push_macro("_WASI_EMULATED_GETPID")
#pragma push_macro("_WASI_EMULATED_PTHREAD")
