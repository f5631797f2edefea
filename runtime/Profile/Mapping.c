/// The `mmap` and `munmap` of compiler-rt's profile runtime, which is compiled
/// to call them by these names.
///
/// It adds a run's counts to an earlier file through a shared mapping, which
/// the C library refuses. But it touches the file in no other way meanwhile, so
/// a copy that is written back serves it.

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct Copy {
  /// The file to write back to, or -1.
  int File;
  off_t Offset;
  alignas(max_align_t) char Bytes[];
};

void *__stackvm_map_profile(void *, size_t Size, int Protection, int Flags,
                            int File, off_t Offset) {
  // The continuous mode would have the counters themselves live in the file.
  if (Flags & MAP_FIXED) {
    errno = ENOTSUP;
    return MAP_FAILED;
  }
  struct Copy *New = calloc(1, sizeof *New + Size);
  if (!New || pread(File, New->Bytes, Size, Offset) < 0) {
    free(New);
    return MAP_FAILED;
  }
  New->File = Protection & PROT_WRITE ? File : -1;
  New->Offset = Offset;
  return New->Bytes;
}

int __stackvm_unmap_profile(void *Bytes, size_t Size) {
  struct Copy *Old =
      (struct Copy *)((char *)Bytes - offsetof(struct Copy, Bytes));
  bool Saved = Old->File < 0 ||
               pwrite(Old->File, Bytes, Size, Old->Offset) == (ssize_t)Size;
  free(Old);
  return Saved ? 0 : -1;
}
