// Ports to a WASI without threads or exceptions define some of the missing
// functions. The libraries now have those, beside others that they need.

// RUN: %{both-levels} %s %t

#include "../Runtime/Inputs/expect.h"

#include <condition_variable>
#include <exception>
#include <mutex>

static int Locks;

extern "C" {
int pthread_mutex_lock(pthread_mutex_t *) { return ++Locks, 0; }
int pthread_cond_signal(pthread_cond_t *) { return 0; }
void *__cxa_allocate_exception(size_t) noexcept { abort(); }
void __cxa_throw(void *, std::type_info *, void *(*)(void *)) { abort(); }
}

int main() {
  std::mutex Mutex;
  EXPECT(Mutex.try_lock());
  Mutex.lock();
  std::condition_variable().notify_all();
  EXPECT(Locks == 1 && std::uncaught_exceptions() == 0);
}
