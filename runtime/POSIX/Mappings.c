/// mmap, on memory from `malloc`.
///
/// A mapping of a file is a copy. wasi-libc's also accepts a shared one that
/// can be written, whose writes it then loses; its addresses are not those of
/// pages; and it cannot unmap a part. This one refuses what a copy cannot do.

#include "POSIX.h"
#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/// A block of pages, which is freed when the last of them is unmapped.
struct Mapping {
  size_t First, Count, StillMapped;
  bool IsAnonymous;
  bool IsUnmapped[];
};

static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
/// The mappings, as a tree for `tsearch`.
static void *Mappings;

/// Orders mappings by address, and takes two that overlap for the same.
static int compare(const void *Left, const void *Right) {
  const struct Mapping *A = Left, *B = Right;
  return (A->First >= B->First + B->Count) - (B->First >= A->First + A->Count);
}

static struct Mapping *mappingOf(size_t Page) {
  struct Mapping **Node =
      tfind(&(struct Mapping){.First = Page, .Count = 1}, &Mappings, compare);
  return Node && !(*Node)->IsUnmapped[Page - (*Node)->First] ? *Node : nullptr;
}

static size_t pagesFor(size_t Size) {
  return Size / PAGESIZE + (Size % PAGESIZE != 0);
}
static char *addressOf(size_t Page) { return (char *)(Page * PAGESIZE); }

/// Returns why \p File cannot be mapped so, or zero.
static int checkFile(int File, int Protection, bool Shared) {
  __wasi_fdstat_t Status;
  if (__wasi_fd_fdstat_get(File, &Status))
    return EBADF;
  bool Writable = Status.fs_rights_base & __WASI_RIGHTS_FD_WRITE;
  if (Status.fs_filetype != __WASI_FILETYPE_REGULAR_FILE)
    return ENODEV;
  if (!(Status.fs_rights_base & __WASI_RIGHTS_FD_READ) ||
      (Shared && (Protection & PROT_WRITE) && !Writable))
    return EACCES;
  // Whoever may write to the file expects a shared mapping to follow it.
  return Shared && Writable ? ENODEV : 0;
}

/// Fills pages from \p File, if there is one, and with zeros past its end.
static bool fill(char *Start, size_t Size, int File, off_t Offset) {
  size_t Done = 0;
  while (File >= 0 && Done < Size) {
    size_t Wanted = Size - Done < INT_MAX ? Size - Done : INT_MAX;
    ssize_t Count = pread(File, Start + Done, Wanted, Offset + Done);
    if (Count < 0)
      return false;
    if (Count == 0)
      break;
    Done += Count;
  }
  memset(Start + Done, 0, Size - Done);
  return true;
}

static void *mapFailed(int Error) {
  errno = Error;
  return MAP_FAILED;
}

REPLACEABLE void *mmap(void *, size_t Size, int Protection, int Flags, int File,
                       off_t Offset) {
  int Type = Flags & MAP_TYPE;
  bool IsAnonymous = Flags & MAP_ANONYMOUS;
  // Any offset will do: programs take pages to be smaller than they are here.
  if (!Size || Offset < 0 || (Type != MAP_SHARED && Type != MAP_PRIVATE))
    return mapFailed(EINVAL);
  if ((Flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) || Protection == PROT_NONE ||
      (Protection & PROT_EXEC))
    return mapFailed(ENOTSUP);
  int Error = IsAnonymous ? 0 : checkFile(File, Protection, Type == MAP_SHARED);
  if (Error)
    return mapFailed(Error);
  size_t Count = pagesFor(Size);
  if (Count > SIZE_MAX / PAGESIZE)
    return mapFailed(ENOMEM);

  struct Mapping *New = calloc(1, sizeof *New + Count);
  char *Start = New ? aligned_alloc(PAGESIZE, Count * PAGESIZE) : nullptr;
  Error = ENOMEM;
  if (Start &&
      !fill(Start, Count * PAGESIZE, IsAnonymous ? -1 : File, Offset)) {
    Error = errno;
  } else if (Start) {
    New->First = (uintptr_t)Start / PAGESIZE;
    New->Count = New->StillMapped = Count;
    New->IsAnonymous = IsAnonymous;
    lock(&Lock);
    bool Recorded = tsearch(New, &Mappings, compare);
    unlock(&Lock);
    if (Recorded)
      return Start;
  }
  free(Start);
  free(New);
  return mapFailed(Error);
}

/// Calls \p Visit on each mapped page of a range. Returns how many pages were
/// not mapped, or -1 if it is no range of pages.
static int forEachPage(void *Start, size_t Size,
                       void Visit(struct Mapping *, size_t)) {
  if ((uintptr_t)Start % PAGESIZE || Size > UINTPTR_MAX - (uintptr_t)Start)
    return failWith(EINVAL);
  size_t First = (uintptr_t)Start / PAGESIZE;
  int Missing = 0;
  lock(&Lock);
  for (size_t Page = First; Page < First + pagesFor(Size); ++Page) {
    struct Mapping *Owner = mappingOf(Page);
    if (!Owner)
      ++Missing;
    else if (Visit)
      Visit(Owner, Page);
  }
  unlock(&Lock);
  return Missing;
}

static int requireMapped(int Missing) {
  return Missing > 0 ? failWith(ENOMEM) : Missing;
}

static void unmapPage(struct Mapping *Owner, size_t Page) {
  Owner->IsUnmapped[Page - Owner->First] = true;
  if (--Owner->StillMapped)
    return;
  tdelete(Owner, &Mappings, compare);
  free(addressOf(Owner->First));
  free(Owner);
}

REPLACEABLE int munmap(void *Start, size_t Size) {
  if (!Size)
    return failWith(EINVAL);
  return forEachPage(Start, Size, unmapPage) < 0 ? -1 : 0;
}

// All memory can be read and written, and none can be run.
REPLACEABLE int mprotect(void *Start, size_t Size, int Protection) {
  if ((uintptr_t)Start % PAGESIZE)
    return failWith(EINVAL);
  if ((uintptr_t)Start / PAGESIZE + pagesFor(Size) >
      __builtin_wasm_memory_size(0))
    return failWith(ENOMEM);
  return Protection == (PROT_READ | PROT_WRITE) ? 0 : failWith(ENOTSUP);
}

// No mapping has changes that belong in a file.
REPLACEABLE int msync(void *Start, size_t Size, int) {
  return requireMapped(forEachPage(Start, Size, nullptr));
}

REPLACEABLE int posix_madvise(void *, size_t, int Advice) {
  return Advice >= POSIX_MADV_NORMAL && Advice <= POSIX_MADV_DONTNEED ? 0
                                                                      : EINVAL;
}

static void discardPage(struct Mapping *Owner, size_t Page) {
  if (Owner->IsAnonymous)
    memset(addressOf(Page), 0, PAGESIZE);
}

REPLACEABLE int madvise(void *Start, size_t Size, int Advice) {
  // Programs rely on Linux's reading such pages as zeros afterwards. One that
  // takes pages to be smaller must not lose what follows its range.
  if (Advice == MADV_DONTNEED)
    return Size % PAGESIZE
               ? failWith(EINVAL)
               : requireMapped(forEachPage(Start, Size, discardPage));
  bool IsHint =
      (Advice >= MADV_NORMAL && Advice <= MADV_WILLNEED) || Advice == MADV_FREE;
  return IsHint ? 0 : failWith(EINVAL);
}
