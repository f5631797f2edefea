/* The mask of new files, and special files. */

#include_next <sys/stat.h>

#ifndef __STACKVM_SYS_STAT_H
#define __STACKVM_SYS_STAT_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

mode_t umask(mode_t);
int mkfifo(const char *, mode_t);
int mkfifoat(int, const char *, mode_t);
int mknod(const char *, mode_t, dev_t);
int mknodat(int, const char *, mode_t, dev_t);

#ifdef __STACKVM_BSD
#define ACCESSPERMS 0777
#define ALLPERMS 07777
#define DEFFILEMODE 0666

int lchmod(const char *, mode_t);
#endif

__STACKVM_END

#endif
