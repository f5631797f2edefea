// RUN: %{both-levels} %s %t

#include "../Runtime/Inputs/expect.h"

#include <cerrno>
#include <future>
#include <mutex>
#include <pthread.h>
#include <shared_mutex>
#include <thread>

static void mutexesKnowTheirKind() {
  std::mutex Plain;
  std::lock_guard Held(Plain);
  EXPECT(!Plain.try_lock());

  std::recursive_mutex Recursive;
  std::lock_guard Once(Recursive), Twice(Recursive);
  EXPECT(Recursive.try_lock());
  Recursive.unlock();

  std::shared_mutex Shared;
  std::shared_lock Reader(Shared);
  EXPECT(!Shared.try_lock());

  pthread_mutex_t Raw = PTHREAD_MUTEX_INITIALIZER;
  EXPECT(pthread_mutex_lock(&Raw) == 0 && pthread_mutex_trylock(&Raw) == EBUSY);
  EXPECT(pthread_mutex_unlock(&Raw) == 0 && pthread_mutex_lock(&Raw) == 0);
}

static void keysAreReused() {
  for (int Round = 0; Round < 1000; ++Round) {
    pthread_key_t Key;
    EXPECT(pthread_key_create(&Key, nullptr) == 0 && !pthread_getspecific(Key));
    EXPECT(pthread_setspecific(Key, &Key) == 0);
    EXPECT(pthread_getspecific(Key) == &Key && pthread_key_delete(Key) == 0);
  }
}

static void noThreadStarts() {
  pthread_t Thread;
  auto *Nothing = +[](void *) -> void * { return nullptr; };
  EXPECT(pthread_create(&Thread, nullptr, Nothing, nullptr) == EAGAIN);
  EXPECT(throws<std::system_error &>([] { std::thread([] {}).join(); }));
  EXPECT(std::async([] { return 3; }).get() == 3);
}

int main() {
  mutexesKnowTheirKind();
  keysAreReused();
  noThreadStarts();
}
