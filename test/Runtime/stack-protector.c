// RUN: %each-build %s %t -fstack-protector-all --case fits \
// RUN:   --case overflows-the-small-buffer | FileCheck %s

// CHECK: fits: exit status 0
// CHECK-NEXT: stack smashing detected
// CHECK-NEXT: overflows-the-small-buffer: exit status 134

#include <string.h>

static void *(*volatile Copy)(void *, const void *, size_t) = memcpy;

int main(int Count, char **Arguments) {
  char Buffer[8];
  Copy(Buffer, Arguments[Count - 1], strlen(Arguments[Count - 1]));
  return Buffer[0] != 'f';
}
