/// The names of hosts and services, which wasm32-wasip1 cannot look up.

#include "POSIX.h"
#include <netdb.h>

#ifndef __wasilibc_use_wasip2
static thread_local int LookupError;
static const char Unsupported[] = "Name lookup is not supported on WASI";

REPLACEABLE int *__stackvm_h_errno(void) { return &LookupError; }

static struct hostent *noHost(void) {
  LookupError = NO_RECOVERY;
  return nullptr;
}

REPLACEABLE int getaddrinfo(const char *, const char *, const struct addrinfo *,
                            struct addrinfo **) {
  return EAI_FAIL;
}
REPLACEABLE int getnameinfo(const struct sockaddr *, socklen_t, char *,
                            socklen_t, char *, socklen_t, int) {
  return EAI_FAIL;
}
REPLACEABLE void freeaddrinfo(struct addrinfo *) {}
REPLACEABLE const char *gai_strerror(int) { return Unsupported; }

REPLACEABLE struct hostent *gethostbyaddr(const void *, socklen_t, int) {
  return noHost();
}
REPLACEABLE struct hostent *gethostbyname(const char *) { return noHost(); }
REPLACEABLE const char *hstrerror(int) { return Unsupported; }

REPLACEABLE struct protoent *getprotobyname(const char *) { return nullptr; }
REPLACEABLE struct servent *getservbyname(const char *, const char *) {
  return nullptr;
}
REPLACEABLE struct servent *getservbyport(int, const char *) { return nullptr; }
#endif
