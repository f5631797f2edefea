/// The destructors of `thread_local` objects, which libc++abi runs only on
/// Linux and Fuchsia.
///
/// Libc/Exit.c runs them before any other handler. A C library of the user's
/// lacks that file, so they are also registered as ordinary handlers.

#include "../Runtime.h"

#include <pthread.h>
#include <stdlib.h>

struct Entry {
  void (*Destructor)(void *);
  void *Object;
  struct Entry *Older;
};

static thread_local struct Entry *Newest;

void __stackvm_destroy_thread_locals(void) {
  // A destructor may construct another object.
  while (Newest) {
    struct Entry Next = *Newest;
    free(Newest);
    Newest = Next.Older;
    Next.Destructor(Next.Object);
  }
}

#ifdef _REENTRANT
static pthread_key_t Key;

static void endThread(void *) { __stackvm_destroy_thread_locals(); }

static void registerHandlers(void) {
  if (pthread_key_create(&Key, endThread) ||
      atexit(__stackvm_destroy_thread_locals))
    abort();
}

static void arrangeDestruction(void) {
  static pthread_once_t Once = PTHREAD_ONCE_INIT;
  pthread_once(&Once, registerHandlers);
  pthread_setspecific(Key, &Key);
}
#else
static void arrangeDestruction(void) {
  if (atexit(__stackvm_destroy_thread_locals))
    abort();
}
#endif

[[gnu::weak]] int __cxa_thread_atexit(void (*Destructor)(void *), void *Object,
                                      void *) {
  struct Entry *Added = malloc(sizeof *Added);
  // The caller ignores the result, and would lose the destructor.
  if (!Added)
    abort();
  if (!Newest)
    arrangeDestruction();
  *Added = (struct Entry){Destructor, Object, Newest};
  Newest = Added;
  return 0;
}
