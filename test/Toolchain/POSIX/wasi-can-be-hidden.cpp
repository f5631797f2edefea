// The libraries work for a project that is not told that it is built for WASI.
// RUN: stackvm-c++ -Werror -U__wasi__ -pthread %s -o %t.wasm && stackvm-run %t.wasm
// FLAGS: -U__wasi__

#include <random>
#include <sstream>
#include <thread>
#include <unistd.h>

#ifdef __wasi__
#error a header has defined the macro again
#endif

int main() {
  std::ostringstream Text;
  std::thread([&] {
    Text << std::random_device()() << ' ' << getpid();
  }).join();
  return Text.str().size() < 3;
}
