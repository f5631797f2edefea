/* Urgent data, which never arrives. */

#include_next <poll.h>

#ifndef __STACKVM_POLL_H
#define __STACKVM_POLL_H

#include <bits/stackvm.h>

#ifndef POLLPRI
#define POLLPRI 0x200
#endif

#endif
