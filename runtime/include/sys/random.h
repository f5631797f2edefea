/* Random bytes, as Linux and the BSDs give them. */

#include_next <sys/random.h>

#ifndef __STACKVM_SYS_RANDOM_H
#define __STACKVM_SYS_RANDOM_H

#include <bits/stackvm.h>

#define __NEED_size_t
#define __NEED_ssize_t
#include <bits/alltypes.h>

__STACKVM_BEGIN

#define GRND_NONBLOCK 1
#define GRND_RANDOM 2

ssize_t getrandom(void *, size_t, unsigned);

__STACKVM_END

#endif
