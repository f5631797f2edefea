/* The database of users, which is empty. */

#ifndef __STACKVM_PWD_H
#define __STACKVM_PWD_H

#include <bits/stackvm.h>

#define __NEED_gid_t
#define __NEED_size_t
#define __NEED_uid_t
#include <bits/alltypes.h>

__STACKVM_BEGIN

struct passwd {
  char *pw_name, *pw_passwd;
  uid_t pw_uid;
  gid_t pw_gid;
  char *pw_gecos, *pw_dir, *pw_shell;
};

struct passwd *getpwnam(const char *);
struct passwd *getpwuid(uid_t);
int getpwnam_r(const char *, struct passwd *, char *, size_t, struct passwd **);
int getpwuid_r(uid_t, struct passwd *, char *, size_t, struct passwd **);
struct passwd *getpwent(void);
void setpwent(void);
void endpwent(void);

__STACKVM_END

#endif
