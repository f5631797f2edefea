/// Thread-specific data in a program without threads. There, wasi-libc's
/// `pthread_key_delete` walks a list of threads that nothing has set up.

#ifndef _REENTRANT

#include <errno.h>
#include <pthread.h>

/// As many as wasi-libc has with threads.
enum { KeyCount = 128 };

static struct {
  bool IsTaken;
  const void *Value;
} Keys[KeyCount];

/// The only thread ends with the program, and `exit` runs no key's destructor.
int pthread_key_create(pthread_key_t *Key, void (*)(void *)) {
  for (pthread_key_t Free = 0; Free != KeyCount; ++Free)
    if (!Keys[Free].IsTaken) {
      Keys[Free].IsTaken = true;
      Keys[Free].Value = nullptr;
      *Key = Free;
      return 0;
    }
  return EAGAIN;
}

int pthread_key_delete(pthread_key_t Key) {
  Keys[Key].IsTaken = false;
  return 0;
}

void *pthread_getspecific(pthread_key_t Key) { return (void *)Keys[Key].Value; }

int pthread_setspecific(pthread_key_t Key, const void *Value) {
  Keys[Key].Value = Value;
  return 0;
}

#endif
