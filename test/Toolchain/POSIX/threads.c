// A thread can leave early, also the main one, and C11's threads work.
// RUN: %{build-here} -O2 -pthread && stackvm-run test.wasm | FileCheck %s
// RUN: %{build-here} -O0 -pthread && stackvm-run test.wasm | FileCheck %s
// CHECK: outlived main
// CHECK-NEXT: at exit

// Without threads, what needs only one works.
// RUN: %{build-here} -O2 && stackvm-run test.wasm | FileCheck %s --check-prefix=ALONE
// ALONE: at exit

#include "Inputs/expect.h"
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <threads.h>
#include <unistd.h>

static int Steps;
static mtx_t Lock;
static sem_t MainIsLeaving;

static void step(void *Digit) { Steps = Steps * 10 + (int)(size_t)Digit; }

static void *leaveEarly(void *Value) {
  tss_t Key;
  EXPECT(tss_create(&Key, step) == thrd_success &&
         tss_set(Key, (void *)3) == thrd_success);
  pthread_cleanup_push(step, (void *)2);
  pthread_cleanup_push(step, (void *)1);
  pthread_exit(Value);
  pthread_cleanup_pop(0);
  pthread_cleanup_pop(0);
}

static int add(void *Total) {
  for (int I = 0; I < 10000; ++I) {
    mtx_lock(&Lock);
    ++*(int *)Total;
    mtx_unlock(&Lock);
  }
  thrd_exit(-5);
}

static void *awaitSignal(void *Set) {
  int Signal;
  return sigwait(Set, &Signal) ? NULL : (void *)(size_t)Signal;
}

static void *outlive(void *Unused) {
  sem_wait(&MainIsLeaving);
  usleep(50000);
  puts("outlived main");
  return NULL;
}

static void sayExit(void) { puts("at exit"); }

static void withThreads(pthread_t Thread) {
  void *Value;
  EXPECT(pthread_join(Thread, &Value) == 0 && Value == &Steps && Steps == 123);

  thrd_t Adders[2];
  int Total = 0, Result;
  for (int I = 0; I < 2; ++I)
    EXPECT(thrd_create(&Adders[I], add, &Total) == thrd_success);
  for (int I = 0; I < 2; ++I)
    EXPECT(thrd_join(Adders[I], &Result) == thrd_success && Result == -5);
  EXPECT(Total == 20000);

  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, SIGUSR1);
  EXPECT(pthread_sigmask(SIG_BLOCK, &Set, NULL) == 0);
  EXPECT(pthread_create(&Thread, NULL, awaitSignal, &Set) == 0 &&
         kill(getpid(), SIGUSR1) == 0);
  EXPECT(pthread_join(Thread, &Value) == 0 && Value == (void *)SIGUSR1);

  EXPECT(pthread_create(&Thread, NULL, outlive, NULL) == 0);
}

int main(void) {
  atexit(sayExit);
  EXPECT(mtx_init(&Lock, mtx_plain | mtx_recursive) == thrd_success);
  EXPECT(mtx_lock(&Lock) == thrd_success && mtx_trylock(&Lock) == thrd_success);
  EXPECT(mtx_unlock(&Lock) == thrd_success &&
         mtx_unlock(&Lock) == thrd_success);
  EXPECT(sem_init(&MainIsLeaving, 0, 1) == 0 && sem_wait(&MainIsLeaving) == 0);
  EXPECT_FAILURE(EAGAIN, sem_trywait(&MainIsLeaving));

  pthread_t Thread;
  int Error = pthread_create(&Thread, NULL, leaveEarly, &Steps);
  if (Error)
    EXPECT(Error == EAGAIN);
  else
    withThreads(Thread);
  sem_post(&MainIsLeaving);
  pthread_exit(NULL);
}
