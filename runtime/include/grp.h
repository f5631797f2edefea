/* The database of groups, which is empty. */

#ifndef __STACKVM_GRP_H
#define __STACKVM_GRP_H

#include <bits/stackvm.h>

#define __NEED_gid_t
#define __NEED_size_t
#include <bits/alltypes.h>

__STACKVM_BEGIN

struct group {
  char *gr_name, *gr_passwd;
  gid_t gr_gid;
  char **gr_mem;
};

struct group *getgrgid(gid_t);
struct group *getgrnam(const char *);
int getgrgid_r(gid_t, struct group *, char *, size_t, struct group **);
int getgrnam_r(const char *, struct group *, char *, size_t, struct group **);
struct group *getgrent(void);
void setgrent(void);
void endgrent(void);

#ifdef __STACKVM_BSD
int initgroups(const char *, gid_t);
int setgroups(size_t, const gid_t *);
#endif

__STACKVM_END

#endif
