/* The re-entrant form of readdir. */

#include_next <dirent.h>

#ifndef __STACKVM_DIRENT_H
#define __STACKVM_DIRENT_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

int readdir_r(DIR *, struct dirent *, struct dirent **);

__STACKVM_END

#endif
