/* The two halves of a device's number, laid out as Linux does. */

#ifndef __STACKVM_SYS_SYSMACROS_H
#define __STACKVM_SYS_SYSMACROS_H

#include <bits/stackvm.h>

#define major(d) ((unsigned)(((d) >> 8 & 0xfffU) | ((d) >> 31 >> 1 & ~0xfffU)))
#define minor(d) ((unsigned)(((d) & 0xffU) | ((d) >> 12 & ~0xffU)))
#define makedev(a, b)                                                          \
  (((a) & 0xfffULL) << 8 | ((a) & 0xfffff000ULL) << 32 | ((b) & 0xffULL) |     \
   ((b) & 0xffffff00ULL) << 12)

#endif
