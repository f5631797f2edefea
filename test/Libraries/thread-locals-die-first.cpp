// RUN: %{both-levels} %s %t | FileCheck %s
// RUN: %{both-levels} %s %t -pthread | FileCheck %s --check-prefixes=THREAD,CHECK

#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

struct Named {
  const char *Name;
  ~Named() { std::puts(Name); }
};

int main() {
#ifdef _REENTRANT
  // THREAD: worker's local
  // THREAD-NEXT: promise kept
  std::promise<void> Promise;
  std::thread Worker([&] {
    thread_local Named Local{"worker's local"};
    Promise.set_value_at_thread_exit();
  });
  Promise.get_future().wait();
  std::puts("promise kept");
  Worker.join();
#endif
  // CHECK: second local
  // CHECK-NEXT: first local
  // CHECK-NEXT: handler
  // CHECK-NEXT: static
  thread_local Named First{"first local"};
  static Named Later{"static"};
  thread_local Named Second{"second local"};
  return std::atexit([] { std::puts("handler"); });
}
