/// Loading libraries. A module is linked once and for all.

#include "POSIX.h"
#include <dlfcn.h>

static thread_local bool Failed;

static void *refuse(void) {
  Failed = true;
  return nullptr;
}

REPLACEABLE void *dlopen(const char *, int) { return refuse(); }
REPLACEABLE void *dlsym(void *restrict, const char *restrict) {
  return refuse();
}

REPLACEABLE int dlclose(void *) {
  refuse();
  return -1;
}

REPLACEABLE char *dlerror(void) {
  char *Message = Failed ? "dynamic loading is not supported on WASI" : nullptr;
  Failed = false;
  return Message;
}
