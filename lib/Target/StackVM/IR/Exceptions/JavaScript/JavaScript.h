/// \file
/// Emscripten's way to unwind without exception instructions.
///
/// A throw and a `longjmp` are both a JavaScript `throw`. So a call that has to
/// see them goes through an import, which calls back in a JavaScript `try`. If
/// that catches, it restores the stack pointer, and returns. The thread-local
/// word `__THREW__` then says what happened:
///
///   0       The callee returned.
///   1       It threw the C++ exception that the runtime has on record.
///   other   It jumped to the buffer at this address, with `__threwValue`.
///
/// The runtime only writes that word while it is 0, so whoever stops an
/// exception or a jump must clear it.

#ifndef STACKVM_IR_EXCEPTIONS_JAVASCRIPT_JAVASCRIPT_H
#define STACKVM_IR_EXCEPTIONS_JAVASCRIPT_JAVASCRIPT_H

#include "Machine/Subtarget.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::StackVM::JavaScript {

// Runtime.cpp

constexpr StringLiteral LongjmpName = "emscripten_longjmp";

/// Declares \p Name as a function that the host makes when it is asked for.
FunctionCallee declareImport(Module &M, const Twine &Name, FunctionType *Type);

/// The value of `__THREW__`, as a pointer.
Value *loadThrew(IRBuilderBase &B);
void clearThrew(IRBuilderBase &B);
Value *isException(IRBuilderBase &B, Value *Threw);
Value *loadJumpValue(IRBuilderBase &B);

/// Calls a function that clears `__THREW__`, and returns only for an exception.
/// It passes a jump on, or traps if the program was not to have any.
void buildFilter(IRBuilderBase &B, bool HasJumps);

/// Returns the exception, and has the runtime choose the first of \p Types that
/// takes it.
Value *buildFindCatch(IRBuilderBase &B, ArrayRef<Value *> Types);
/// The address of the type that was chosen, cut to 32 bits.
Value *buildSelector(IRBuilderBase &B);

// These end the block.
void buildResume(IRBuilderBase &B, Value *Exception);
void buildLongjmp(IRBuilderBase &B, Value *Buffer, Value *Result);

// Invokes.cpp

/// Replaces each `invoke` of \p F with a call of an import, and a branch on
/// `__THREW__`.
void lowerInvokes(Function &F, const StackVMSubtarget &ST);

} // namespace llvm::StackVM::JavaScript

#endif
