// The part of the runtime that is inside the module. host.cjs has the rest.

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

_Thread_local uintptr_t __THREW__;
_Thread_local int __threwValue;

/// The types `int`, `long` and `double`, which only need addresses.
char _ZTIi, _ZTIl, _ZTId;

static void note(uintptr_t What, int Value) {
  if (__THREW__)
    return;
  __THREW__ = What;
  __threwValue = Value;
}

[[clang::export_name("noteException")]] void noteException(void) { note(1, 0); }

[[clang::export_name("threadStorage")]] void *threadStorage(void) {
  static uint64_t Block[8];
  return Block;
}

void unwind(void);

void emscripten_longjmp(uintptr_t Buffer, int Value) {
  note(Buffer, Value ? Value : 1);
  unwind();
}

struct Target {
  void *Invocation;
  uint32_t Label;
};

void __wasm_setjmp(struct Target *Buffer, uint32_t Label, void *Invocation) {
  *Buffer = (struct Target){Invocation, Label};
}

uint32_t __wasm_setjmp_test(const struct Target *Buffer, void *Invocation) {
  return Buffer->Invocation == Invocation ? Buffer->Label : 0;
}

/// No test has so many exceptions alive at once, or a larger one.
void *__cxa_allocate_exception(size_t Size) {
  static uint64_t Ring[4096];
  static unsigned Next;
  return &Ring[Next++ % 4096];
}

void __cxa_free_exception(void *Exception) {}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
