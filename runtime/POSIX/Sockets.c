/// Sockets. Under wasm32-wasip1 a program can only use one that it was given.

#include "POSIX.h"
#include <sys/socket.h>

static int refuse(int Descriptor) {
  __wasi_fdstat_t Status;
  if (__wasi_fd_fdstat_get(Descriptor, &Status))
    return failWith(EBADF);
  return failWith(Status.fs_filetype == SOCK_STREAM ||
                          Status.fs_filetype == SOCK_DGRAM
                      ? EOPNOTSUPP
                      : ENOTSOCK);
}

REPLACEABLE int socketpair(int, int, int, int[2]) {
  return failWith(EAFNOSUPPORT);
}
REPLACEABLE ssize_t recvmsg(int Socket, struct msghdr *, int) {
  return refuse(Socket);
}
REPLACEABLE ssize_t sendmsg(int Socket, const struct msghdr *, int) {
  return refuse(Socket);
}

#ifndef __wasilibc_use_wasip2
REPLACEABLE int socket(int, int, int) { return failWith(EAFNOSUPPORT); }
REPLACEABLE int bind(int Socket, const struct sockaddr *, socklen_t) {
  return refuse(Socket);
}
REPLACEABLE int connect(int Socket, const struct sockaddr *, socklen_t) {
  return refuse(Socket);
}
REPLACEABLE int listen(int Socket, int) { return refuse(Socket); }
REPLACEABLE int getpeername(int Socket, struct sockaddr *, socklen_t *) {
  return refuse(Socket);
}
REPLACEABLE int getsockname(int Socket, struct sockaddr *, socklen_t *) {
  return refuse(Socket);
}
REPLACEABLE int setsockopt(int Socket, int, int, const void *, socklen_t) {
  return refuse(Socket);
}

REPLACEABLE ssize_t recvfrom(int Socket, void *Buffer, size_t Size, int Flags,
                             struct sockaddr *From, socklen_t *) {
  return From ? refuse(Socket) : recv(Socket, Buffer, Size, Flags);
}

REPLACEABLE ssize_t sendto(int Socket, const void *Buffer, size_t Size,
                           int Flags, const struct sockaddr *To, socklen_t) {
  return To ? refuse(Socket) : send(Socket, Buffer, Size, Flags);
}
#endif
