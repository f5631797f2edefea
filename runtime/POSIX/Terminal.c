/// Terminals. WASI tells whether a descriptor is one, and nothing more.

#include "POSIX.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static int refuse(int Descriptor) {
  return failOn(Descriptor, isatty(Descriptor) ? ENOSYS : ENOTTY);
}

REPLACEABLE int tcdrain(int Descriptor) { return refuse(Descriptor); }
REPLACEABLE int tcflow(int Descriptor, int) { return refuse(Descriptor); }
REPLACEABLE int tcflush(int Descriptor, int) { return refuse(Descriptor); }
REPLACEABLE int tcgetattr(int Descriptor, struct termios *) {
  return refuse(Descriptor);
}
REPLACEABLE pid_t tcgetpgrp(int Descriptor) { return refuse(Descriptor); }
REPLACEABLE pid_t tcgetsid(int Descriptor) { return refuse(Descriptor); }
REPLACEABLE int tcsendbreak(int Descriptor, int) { return refuse(Descriptor); }
REPLACEABLE int tcsetattr(int Descriptor, int, const struct termios *) {
  return refuse(Descriptor);
}
REPLACEABLE int tcsetpgrp(int Descriptor, pid_t) { return refuse(Descriptor); }

REPLACEABLE char *ttyname(int Descriptor) {
  refuse(Descriptor);
  return nullptr;
}

REPLACEABLE int ttyname_r(int Descriptor, char *, size_t) {
  refuse(Descriptor);
  return errno;
}

// An empty name says that the controlling terminal's is not known.
REPLACEABLE char *ctermid(char *Name) { return Name ? strcpy(Name, "") : ""; }

// The password would be shown as it is typed.
REPLACEABLE char *getpass(const char *) { return nullWith(ENXIO); }

REPLACEABLE int posix_openpt(int) { return failWith(EAGAIN); }
REPLACEABLE int grantpt(int Descriptor) { return failOn(Descriptor, EINVAL); }
REPLACEABLE int unlockpt(int Descriptor) { return failOn(Descriptor, EINVAL); }

REPLACEABLE char *ptsname(int Descriptor) {
  return nullWith(isOpen(Descriptor) ? ENOTTY : EBADF);
}

REPLACEABLE speed_t cfgetispeed(const struct termios *Settings) {
  return Settings->__input_speed;
}
REPLACEABLE speed_t cfgetospeed(const struct termios *Settings) {
  return Settings->__output_speed;
}

REPLACEABLE int cfsetispeed(struct termios *Settings, speed_t Speed) {
  Settings->__input_speed = Speed;
  return 0;
}

REPLACEABLE int cfsetospeed(struct termios *Settings, speed_t Speed) {
  Settings->__output_speed = Speed;
  return 0;
}

REPLACEABLE void cfmakeraw(struct termios *Settings) {
  Settings->c_iflag &=
      ~(BRKINT | ICRNL | IGNBRK | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
  Settings->c_oflag &= ~OPOST;
  Settings->c_lflag &= ~(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
  Settings->c_cflag = (Settings->c_cflag & ~(CSIZE | PARENB)) | CS8;
  Settings->c_cc[VMIN] = 1;
  Settings->c_cc[VTIME] = 0;
}
