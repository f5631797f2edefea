/* The names of hosts and services. Only wasm32-wasip2's C library has this
   header, and can look them up. */

#if __has_include_next(<netdb.h>)
#include_next <netdb.h>
#elif !defined(__STACKVM_NETDB_H)
#define __STACKVM_NETDB_H

#include <bits/stackvm.h>
#include <netinet/in.h>
#include <sys/socket.h>

__STACKVM_BEGIN

struct addrinfo {
  int ai_flags, ai_family, ai_socktype, ai_protocol;
  socklen_t ai_addrlen;
  struct sockaddr *ai_addr;
  char *ai_canonname;
  struct addrinfo *ai_next;
};

struct hostent {
  char *h_name, **h_aliases;
  int h_addrtype, h_length;
  char **h_addr_list;
};
#define h_addr h_addr_list[0]

struct protoent {
  char *p_name, **p_aliases;
  int p_proto;
};

struct servent {
  char *s_name, **s_aliases;
  int s_port;
  char *s_proto;
};

#define AI_PASSIVE 0x001
#define AI_CANONNAME 0x002
#define AI_NUMERICHOST 0x004
#define AI_V4MAPPED 0x008
#define AI_ALL 0x010
#define AI_ADDRCONFIG 0x020
#define AI_NUMERICSERV 0x400

#define NI_NUMERICHOST 0x01
#define NI_NUMERICSERV 0x02
#define NI_NOFQDN 0x04
#define NI_NAMEREQD 0x08
#define NI_DGRAM 0x10
#define NI_MAXHOST 255
#define NI_MAXSERV 32

#define EAI_BADFLAGS (-1)
#define EAI_NONAME (-2)
#define EAI_AGAIN (-3)
#define EAI_FAIL (-4)
#define EAI_FAMILY (-6)
#define EAI_SOCKTYPE (-7)
#define EAI_SERVICE (-8)
#define EAI_MEMORY (-10)
#define EAI_SYSTEM (-11)
#define EAI_OVERFLOW (-12)

#define HOST_NOT_FOUND 1
#define TRY_AGAIN 2
#define NO_RECOVERY 3
#define NO_DATA 4

int *__stackvm_h_errno(void);
#define h_errno (*__stackvm_h_errno())

int getaddrinfo(const char *, const char *, const struct addrinfo *,
                struct addrinfo **);
void freeaddrinfo(struct addrinfo *);
int getnameinfo(const struct sockaddr *, socklen_t, char *, socklen_t, char *,
                socklen_t, int);
const char *gai_strerror(int);

struct hostent *gethostbyaddr(const void *, socklen_t, int);
struct hostent *gethostbyname(const char *);
const char *hstrerror(int);
struct protoent *getprotobyname(const char *);
struct servent *getservbyname(const char *, const char *);
struct servent *getservbyport(int, const char *);

__STACKVM_END

#endif
