/* The settings of a terminal, which WASI can neither read nor change. */

#ifndef __STACKVM_TERMIOS_H
#define __STACKVM_TERMIOS_H

#include <bits/stackvm.h>

#define __NEED_pid_t
#define __NEED_struct_winsize
#include <bits/alltypes.h>

__STACKVM_BEGIN

typedef unsigned char cc_t;
typedef unsigned speed_t;
typedef unsigned tcflag_t;

#define NCCS 32

struct termios {
  tcflag_t c_iflag, c_oflag, c_cflag, c_lflag;
  cc_t c_cc[NCCS];
  speed_t __input_speed, __output_speed;
};

/* The positions in c_cc. */
#define VINTR 0
#define VQUIT 1
#define VERASE 2
#define VKILL 3
#define VEOF 4
#define VTIME 5
#define VMIN 6
#define VSTART 7
#define VSTOP 8
#define VSUSP 9
#define VEOL 10
#define VLNEXT 11
#define VWERASE 12

/* c_iflag */
#define IGNBRK 0x001
#define BRKINT 0x002
#define IGNPAR 0x004
#define PARMRK 0x008
#define INPCK 0x010
#define ISTRIP 0x020
#define INLCR 0x040
#define IGNCR 0x080
#define ICRNL 0x100
#define IXON 0x200
#define IXANY 0x400
#define IXOFF 0x800

/* c_oflag */
#define OPOST 0x01
#define ONLCR 0x02
#define OCRNL 0x04
#define ONOCR 0x08
#define ONLRET 0x10

/* c_cflag */
#define CSIZE 0x03
#define CS5 0x00
#define CS6 0x01
#define CS7 0x02
#define CS8 0x03
#define CSTOPB 0x04
#define CREAD 0x08
#define PARENB 0x10
#define PARODD 0x20
#define HUPCL 0x40
#define CLOCAL 0x80

/* c_lflag */
#define ISIG 0x001
#define ICANON 0x002
#define ECHO 0x004
#define ECHOE 0x008
#define ECHOK 0x010
#define ECHONL 0x020
#define NOFLSH 0x040
#define TOSTOP 0x080
#define IEXTEN 0x100

#define B0 0
#define B50 50
#define B75 75
#define B110 110
#define B134 134
#define B150 150
#define B200 200
#define B300 300
#define B600 600
#define B1200 1200
#define B1800 1800
#define B2400 2400
#define B4800 4800
#define B9600 9600
#define B19200 19200
#define B38400 38400
#define B57600 57600
#define B115200 115200

#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2

#define TCIFLUSH 0
#define TCOFLUSH 1
#define TCIOFLUSH 2

#define TCOOFF 0
#define TCOON 1
#define TCIOFF 2
#define TCION 3

speed_t cfgetispeed(const struct termios *);
speed_t cfgetospeed(const struct termios *);
int cfsetispeed(struct termios *, speed_t);
int cfsetospeed(struct termios *, speed_t);

int tcdrain(int);
int tcflow(int, int);
int tcflush(int, int);
int tcgetattr(int, struct termios *);
pid_t tcgetsid(int);
int tcsendbreak(int, int);
int tcsetattr(int, int, const struct termios *);

#ifdef __STACKVM_BSD
void cfmakeraw(struct termios *);
#endif

__STACKVM_END

#endif
