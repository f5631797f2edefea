// Where wasi-libc departs from standard C.
// RUN: %{build-here} -O2 && stackvm-run test.wasm

#include "Inputs/expect.h"
#include <stdint.h>
#include <string.h>
#include <wchar.h>

int main(void) {
  EXPECT(strcmp(strerror(-1), "Unknown error") == 0 &&
         strcmp(strerror(9999), strerror(0)) != 0);
  EXPECT(strcmp(strerror(ENOENT), "No such file or directory") == 0);
  EXPECT((wint_t)WINT_MIN < 0 && (wint_t)WINT_MAX > 0);
}
