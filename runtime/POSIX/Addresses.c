/// The older conversions of IPv4 addresses.

#include "POSIX.h"
#include <arpa/inet.h>

REPLACEABLE in_addr_t inet_addr(const char *Text) {
  struct in_addr Address;
  return inet_aton(Text, &Address) ? Address.s_addr : INADDR_NONE;
}

REPLACEABLE char *inet_ntoa(struct in_addr Address) {
  static thread_local char Text[INET_ADDRSTRLEN];
  inet_ntop(AF_INET, &Address, Text, sizeof Text);
  return Text;
}
