/// Keeps the memory from growing while threads run under stackvm-run.
///
/// When one thread grows the memory, V8 tells the others only as they next
/// enter a function or a loop. Until then `memory.fill`, `memory.copy` and
/// atomic instructions trap on the new part, even on a block that malloc has
/// just returned. So the memory gets its full size before the first thread
/// starts, and sbrk hands that out. A page costs nothing until it is used.

#if defined(_REENTRANT) && defined(__wasm_atomics__)

#include "Host.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stddef.h>

void *__real_sbrk(intptr_t Increment);
int32_t __real___wasi_thread_spawn(void *Argument);

/// The last 64 MB stay out, so that a stack that overflows below address 0
/// still traps.
enum { MostPages = 65536 - 1024 };

/// In pages. Both are 0 until the first thread starts.
static _Atomic size_t Break;
static size_t End;

static void reserveMemory(void) {
  Break = __builtin_wasm_memory_size(0);
  // The module's own maximum may be lower, and shows only as a failure.
  for (size_t Step = 32768; Step > 0; Step /= 2)
    if (__builtin_wasm_memory_size(0) + Step <= MostPages)
      __builtin_wasm_memory_grow(0, Step);
  End = __builtin_wasm_memory_size(0);
}

int32_t __wasi_thread_spawn(void *Argument) {
  if (End == 0 && __stackvm_has_host())
    reserveMemory();
  return __real___wasi_thread_spawn(Argument);
}

[[gnu::weak]] void *sbrk(intptr_t Increment) {
  // libc's own refuses to shrink, or to grow by part of a page.
  if (End == 0 || Increment < 0 || Increment % PAGESIZE != 0)
    return __real_sbrk(Increment);
  size_t Pages = Increment / PAGESIZE, Start = Break;
  do {
    if (Pages > End - Start) {
      errno = ENOMEM;
      return (void *)-1;
    }
  } while (!atomic_compare_exchange_weak(&Break, &Start, Start + Pages));
  return (void *)(Start * PAGESIZE);
}

#endif
