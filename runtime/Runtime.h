/// What the parts of the runtime ask of each other.

#ifndef STACKVM_RUNTIME_H
#define STACKVM_RUNTIME_H

#ifdef __cplusplus
extern "C" {
#endif

/// Sets up the C library and runs the constructors, unless that has begun.
void __stackvm_initialize(void);

/// Whether `_start` has been called.
extern int __stackvm_started;

// A weak reference loads nothing from an archive, so each of the next two is
// null in a program that has no use for it.

/// Calls Function(Argument), and std::terminate if it throws.
__attribute__((weak)) void
__stackvm_terminate_if_uncaught(void (*Function)(void *), void *Argument);

/// Destroys the calling thread's `thread_local` objects.
__attribute__((weak)) void __stackvm_destroy_thread_locals(void);

/// Calls Function(Argument) as the outermost function of a thread. A throw
/// cannot look ahead for a handler, so one must surround everything.
static inline void __stackvm_run_outermost(void (*Function)(void *),
                                           void *Argument) {
  if (__stackvm_terminate_if_uncaught)
    __stackvm_terminate_if_uncaught(Function, Argument);
  else
    Function(Argument);
}

#ifdef __cplusplus
}
#endif

#endif
