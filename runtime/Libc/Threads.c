/// The start and the end of a thread, as C++ needs them.

#ifdef _REENTRANT

#include "../Runtime.h"

struct Start {
  int ID;
  void *Arguments;
};

void __real___wasi_thread_start_C(int ID, void *Arguments);
void __real___pthread_tsd_run_dtors(void);

static void runThread(void *Opaque) {
  const struct Start *Thread = Opaque;
  __real___wasi_thread_start_C(Thread->ID, Thread->Arguments);
}

/// Sends an exception that leaves a thread to std::terminate.
void __wasi_thread_start_C(int ID, void *Arguments) {
  __stackvm_run_outermost(runThread, &(struct Start){ID, Arguments});
}

/// libc++ fulfils `set_value_at_thread_exit` from the destructor of a key, and
/// by then the thread's objects must be gone.
void __pthread_tsd_run_dtors(void) {
  if (__stackvm_destroy_thread_locals)
    __stackvm_destroy_thread_locals();
  __real___pthread_tsd_run_dtors();
}

#endif
