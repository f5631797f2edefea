/* The older conversions of IPv4 addresses. */

#include_next <arpa/inet.h>

#ifndef __STACKVM_ARPA_INET_H
#define __STACKVM_ARPA_INET_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

in_addr_t inet_addr(const char *);
char *inet_ntoa(struct in_addr);

__STACKVM_END

#endif
