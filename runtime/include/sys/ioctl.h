/* The size of a terminal. WASI cannot tell it, so these requests fail. */

#include_next <sys/ioctl.h>

#ifndef __STACKVM_SYS_IOCTL_H
#define __STACKVM_SYS_IOCTL_H

#include <bits/stackvm.h>

#define __NEED_struct_winsize
#include <bits/alltypes.h>

#define TIOCGWINSZ 0x5413
#define TIOCSWINSZ 0x5414

#endif
