/// What the wrapper of an export calls. The linker's driver writes the wrappers
/// into the linked module, and takes these functions off the list of exports.

#include "../Runtime.h"

#include <stdio.h>

#pragma weak fflush

__asm__(".globaltype __stack_pointer, i32");

/// Returns the stack pointer, with the constructors run.
[[clang::export_name("__stackvm_enter")]] void *__stackvm_enter(void) {
  void *Stack;
  __stackvm_initialize();
  __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(Stack));
  return Stack;
}

/// Gives back the frames that an exception has left.
///
/// The driver may cut `nop`s from the start of this function, to make up for
/// the bytes that a greater count of functions takes. The code that follows
/// then stays at the offsets that DWARF has for it.
[[clang::export_name("__stackvm_unwind")]] void __stackvm_unwind(void *Stack) {
  __asm__ volatile("nop\nnop\nnop\nnop\n"
                   "local.get %0\nglobal.set __stack_pointer" ::"r"(Stack));
}

/// Writes out the streams of a program that was entered by an export alone,
/// since its `exit` never comes.
[[clang::export_name("__stackvm_leave")]] void __stackvm_leave(void) {
  if (fflush && !__stackvm_started)
    fflush(nullptr);
}
