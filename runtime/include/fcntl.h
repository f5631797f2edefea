/* The commands of fcntl that copy a descriptor, and that lock a file. */

#include_next <fcntl.h>

#ifndef __STACKVM_FCNTL_H
#define __STACKVM_FCNTL_H

#include <bits/stackvm.h>

#define F_DUPFD 0
#define F_DUPFD_CLOEXEC 1030

#define F_GETLK 12
#define F_SETLK 13
#define F_SETLKW 14

#define F_RDLCK 0
#define F_WRLCK 1
#define F_UNLCK 2

#define O_NDELAY O_NONBLOCK
#ifdef __STACKVM_BSD
#define FNDELAY O_NONBLOCK
#endif

#endif
