/* Temporary files, commands and the locks of streams. */

#include_next <stdio.h>

#ifndef __STACKVM_STDIO_H
#define __STACKVM_STDIO_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

#ifndef L_tmpnam
#define L_tmpnam 20
#define TMP_MAX 10000
#endif

FILE *tmpfile(void);
char *tmpnam(char *);

#ifdef __STACKVM_POSIX
#define P_tmpdir "/tmp"

char *tempnam(const char *, const char *);
FILE *popen(const char *, const char *);
int pclose(FILE *);
void flockfile(FILE *);
int ftrylockfile(FILE *);
void funlockfile(FILE *);
#endif

__STACKVM_END

#endif
