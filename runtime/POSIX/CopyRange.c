/// Copying between files, which libc++'s std::filesystem::copy_file calls.

#include "POSIX.h"
#include <unistd.h>

// Like Linux's, this may copy less than was asked for.
REPLACEABLE ssize_t copy_file_range(int From, off_t *FromOffset, int To,
                                    off_t *ToOffset, size_t Size,
                                    unsigned Flags) {
  if (Flags)
    return failWith(EINVAL);
  off_t Start = FromOffset ? *FromOffset : lseek(From, 0, SEEK_CUR);
  if (Start < 0)
    return failOn(From, EINVAL);
  char Buffer[16384];
  ssize_t Count =
      pread(From, Buffer, Size < sizeof Buffer ? Size : sizeof Buffer, Start);
  if (Count > 0)
    Count = ToOffset ? pwrite(To, Buffer, Count, *ToOffset)
                     : write(To, Buffer, Count);
  if (Count <= 0)
    return Count;
  if (ToOffset)
    *ToOffset += Count;
  if (FromOffset)
    *FromOffset += Count;
  else if (lseek(From, Count, SEEK_CUR) < 0)
    return -1;
  return Count;
}
