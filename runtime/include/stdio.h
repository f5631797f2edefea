/* Temporary files, commands and the locks of streams. */

/* wasi-libc declares these two with a warning that they do not exist. */
#pragma push_macro("tmpfile")
#pragma push_macro("tmpnam")
#undef tmpfile
#undef tmpnam
#define tmpfile __wasilibc_missing_tmpfile
#define tmpnam __wasilibc_missing_tmpnam
#include_next <stdio.h>
#pragma pop_macro("tmpfile")
#pragma pop_macro("tmpnam")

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
