/// The databases of users and groups. A program cannot read the host's, so
/// every search finds nothing, which POSIX does not count as an error.

#include "POSIX.h"
#include <grp.h>
#include <pwd.h>

REPLACEABLE struct passwd *getpwnam(const char *) { return nullptr; }
REPLACEABLE struct passwd *getpwuid(uid_t) { return nullptr; }
REPLACEABLE struct passwd *getpwent(void) { return nullptr; }
REPLACEABLE void setpwent(void) {}
REPLACEABLE void endpwent(void) {}

REPLACEABLE int getpwnam_r(const char *, struct passwd *, char *, size_t,
                           struct passwd **Found) {
  *Found = nullptr;
  return 0;
}

REPLACEABLE int getpwuid_r(uid_t, struct passwd *, char *, size_t,
                           struct passwd **Found) {
  *Found = nullptr;
  return 0;
}

REPLACEABLE struct group *getgrgid(gid_t) { return nullptr; }
REPLACEABLE struct group *getgrnam(const char *) { return nullptr; }
REPLACEABLE struct group *getgrent(void) { return nullptr; }
REPLACEABLE void setgrent(void) {}
REPLACEABLE void endgrent(void) {}

REPLACEABLE int getgrgid_r(gid_t, struct group *, char *, size_t,
                           struct group **Found) {
  *Found = nullptr;
  return 0;
}

REPLACEABLE int getgrnam_r(const char *, struct group *, char *, size_t,
                           struct group **Found) {
  *Found = nullptr;
  return 0;
}

REPLACEABLE int initgroups(const char *, gid_t) { return failWith(EPERM); }
