/// The mask of signals that `sigsetjmp` saves and `siglongjmp` restores.
///
/// The size of a `sigjmp_buf` is fixed by objects that users have stored. So
/// the mask is kept in the two words that only a jump writes, and the jump goes
/// through a copy. One word shows that there is a mask, and the other holds the
/// first 32 signals, which are all that have names.

#include "Signals.h"
#include <setjmp.h>

/// Its address is the mark, which also holds in a copy of a buffer.
static char HasMask;

struct __jmp_buf_tag *__stackvm_save_mask(sigjmp_buf Buffer, int Saves) {
  Buffer->__jump.__env = Saves ? &HasMask : nullptr;
  Buffer->__jump.__value = (int)__stackvm_blocked_signals();
  return Buffer;
}

struct __jmp_buf_tag *__stackvm_restore_mask(sigjmp_buf Buffer) {
  if (Buffer->__jump.__env == &HasMask)
    __stackvm_block_signals((uint32_t)Buffer->__jump.__value);
  static thread_local jmp_buf Copy;
  *Copy = *Buffer;
  return Copy;
}
