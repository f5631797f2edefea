/// What the rest of the runtime asks of the code under Unwind/.
///
/// The declarations are weak, and a weak reference loads nothing from an
/// archive. So these functions are null unless the program itself throws or
/// catches, and other programs get no exception instruction. Test before
/// calling.

#ifndef STACKVM_RUNTIME_HOOKS_H
#define STACKVM_RUNTIME_HOOKS_H

#include <stdarg.h>

namespace __stackvm {

/// Throws an exception object that is already initialized.
[[gnu::weak, noreturn]] void throwObject(void *Object);

/// Calls Function(Argument), and drops any exception that it throws.
[[gnu::weak]] void tryCall(void (*Function)(void *), void *Argument);

/// Calls Program, and std::terminate if it throws.
[[gnu::weak]] void runOrTerminate(void (*Program)());

/// Calls a terminate handler, with the exception at fault as the current one.
[[gnu::weak]] void runTerminateHandler(void (*Handler)());

[[gnu::weak, noreturn]] void throwBadAlloc();
[[gnu::weak, noreturn]] void throwBadArrayNewLength();
[[gnu::weak, noreturn]] void throwBadCast();
[[gnu::weak, noreturn]] void throwBadTypeid();

/// Throws the exception that an abort message of libc++ stands for. Returns,
/// with Arguments untouched, if the message is of another kind.
[[gnu::weak]] void throwLibraryError(const char *Format, va_list Arguments);

} // namespace __stackvm

#endif
