// RUN: %each-build %s %t --case uncaught --case noexcept --case unwinding \
// RUN:   --case constructor --case rethrow --case handler --case bad-handler \
// RUN:   --case return | FileCheck %s

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <wasi/api.h>

/// Asks WASI, so that it works before main.
static bool isCase(const char *Name) {
  static uint8_t *Arguments[3], Text[8192];
  return __wasi_args_get(Arguments, Text) == 0 &&
         std::strcmp(reinterpret_cast<char *>(Arguments[1]), Name) == 0;
}

static void throwIn(const char *Name) {
  if (isCase(Name))
    throw std::runtime_error(Name);
}

static void promiseNotToThrow(const char *Name) noexcept { throwIn(Name); }

static struct Global {
  Global() { throwIn("constructor"); }
  ~Global() { std::puts("destroyed"); }
} TheGlobal;

static void describeAndTrap() {
  try {
    std::rethrow_exception(std::current_exception());
  } catch (const std::exception &E) {
    std::fprintf(stderr, "saw %s, %d uncaught\n", E.what(),
                 std::uncaught_exceptions());
  }
  __builtin_trap();
}

int main() {
  // CHECK: terminating due to uncaught exception of type St13runtime_error: uncaught
  // CHECK-NEXT: uncaught: exit status 134
  throwIn("uncaught");

  // CHECK-NEXT: terminating due to uncaught exception of type St13runtime_error: noexcept
  // CHECK-NEXT: noexcept: exit status 134
  promiseNotToThrow("noexcept");

  // CHECK-NEXT: terminating due to uncaught exception of type {{.*}}: unwinding
  // CHECK-NEXT: unwinding: exit status 134
  try {
    struct Local {
      ~Local() noexcept(false) { throwIn("unwinding"); }
    } TheLocal;
    throw 1;
  } catch (int) {
    // CHECK-NEXT: terminating due to uncaught exception of type {{.*}}: constructor
    // CHECK-NEXT: constructor: exit status 134
  }

  // CHECK-NEXT: terminating{{$}}
  // CHECK-NEXT: rethrow: exit status 134
  if (isCase("rethrow"))
    throw;

  // CHECK-NEXT: saw handler, 0 uncaught
  // CHECK-NEXT: handler: exit status 134
  std::set_terminate(describeAndTrap);
  promiseNotToThrow("handler");

  // CHECK-NEXT: terminate_handler unexpectedly threw an exception
  // CHECK-NEXT: bad-handler: exit status 134
  std::set_terminate([] { throw 1; });
  throwIn("bad-handler");

  // CHECK-NEXT: destroyed
  // CHECK-NEXT: return: exit status 3
  return 3;
}
