/// Destroys the `thread_local` objects of the thread that calls `exit` before
/// any static object, as C++ requires.

#include "../Runtime.h"

void __real___funcs_on_exit(void);

void __funcs_on_exit(void) {
  if (__stackvm_destroy_thread_locals)
    __stackvm_destroy_thread_locals();
  __real___funcs_on_exit();
}
