/* Temporary files, pseudo-terminals and the status of a command. */

#include_next <stdlib.h>

#ifndef __STACKVM_STDLIB_H
#define __STACKVM_STDLIB_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

#ifdef __STACKVM_POSIX
#include <bits/stackvm-wait.h>

char *mkdtemp(char *);
int mkostemp(char *, int);
int mkstemp(char *);
int grantpt(int);
int posix_openpt(int);
char *ptsname(int);
int unlockpt(int);
#endif

#ifdef __STACKVM_BSD
int mkostemps(char *, int, int);
int mkstemps(char *, int);
char *mktemp(char *);
int getloadavg(double *, int);
void *memalign(size_t, size_t);
void *valloc(size_t);
#endif

__STACKVM_END

#endif
