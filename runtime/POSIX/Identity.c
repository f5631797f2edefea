/// Whom the program runs as. It cannot become anyone else.

#include "POSIX.h"
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

REPLACEABLE uid_t getuid(void) { return ownUser(); }
REPLACEABLE uid_t geteuid(void) { return ownUser(); }
REPLACEABLE gid_t getgid(void) { return ownGroup(); }
REPLACEABLE gid_t getegid(void) { return ownGroup(); }

static int stay(unsigned Wanted, unsigned Own) {
  return Wanted == Own ? 0 : failWith(EPERM);
}

/// The same for the calls in which -1 asks for no change.
static int stayBoth(unsigned Real, unsigned Effective, unsigned Own) {
  if (Real != -1U && Real != Own)
    return failWith(EPERM);
  return Effective == -1U ? 0 : stay(Effective, Own);
}

REPLACEABLE int setuid(uid_t User) { return stay(User, ownUser()); }
REPLACEABLE int seteuid(uid_t User) { return stay(User, ownUser()); }
REPLACEABLE int setgid(gid_t Group) { return stay(Group, ownGroup()); }
REPLACEABLE int setegid(gid_t Group) { return stay(Group, ownGroup()); }
REPLACEABLE int setreuid(uid_t Real, uid_t Effective) {
  return stayBoth(Real, Effective, ownUser());
}
REPLACEABLE int setregid(gid_t Real, gid_t Effective) {
  return stayBoth(Real, Effective, ownGroup());
}
REPLACEABLE int setgroups(size_t, const gid_t *) { return failWith(EPERM); }

REPLACEABLE int getgroups(int Room, gid_t Groups[]) {
  if (Room < 0)
    return failWith(EINVAL);
  if (Room > 0)
    Groups[0] = ownGroup();
  return 1;
}

REPLACEABLE char *getlogin(void) {
  char *Name = getenv("LOGNAME");
  return Name ? Name : nullWith(ENXIO);
}

static int copyName(const char *Name, char *Buffer, size_t Size) {
  return strlcpy(Buffer, Name, Size) < Size ? 0 : ERANGE;
}

REPLACEABLE int getlogin_r(char *Buffer, size_t Size) {
  const char *Name = getenv("LOGNAME");
  return Name ? copyName(Name, Buffer, Size) : ENXIO;
}

REPLACEABLE int gethostname(char *Buffer, size_t Size) {
  struct utsname System;
  if (uname(&System))
    return -1;
  return copyName(System.nodename, Buffer, Size) ? failWith(ENAMETOOLONG) : 0;
}
