/// \file
/// The steps of lowerExceptions().
///
/// They leave neither funclets nor `invoke`s, only plain calls and branches, so
/// no other lowering has to know of exceptions:
///
///     %r = call i32 @f()
///     %threw = call i1 @llvm.stackvm.unwinds()
///     br i1 %threw, label %pad, label %next
///   pad:
///     %payload = call ptr @llvm.stackvm.catch(i32 0)
///     br label %handler

#ifndef STACKVM_IR_EXCEPTIONS_EXCEPTIONS_H
#define STACKVM_IR_EXCEPTIONS_EXCEPTIONS_H

#include "Machine/Unwinding.h"
#include "Markers/Markers.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::StackVM {

enum class EHEncoding : uint8_t { Legacy, TryTable };

using FunctionSet = SmallPtrSet<Function *, 8>;

// Builders.cpp

CallInst *buildCatch(IRBuilderBase &B, Tag Caught, EHEncoding Encoding);
CallInst *buildCatchAll(IRBuilderBase &B, EHEncoding Encoding);
CallInst *buildThrow(IRBuilderBase &B, Tag Thrown, Value *Payload);
/// Throws again what \p Catch, from one of the two functions above, has caught.
CallInst *buildRethrow(IRBuilderBase &B, CallInst &Catch);

/// Ends the block with an unwind edge of its last call, and a normal one.
void buildUnwindBranch(IRBuilderBase &B, BasicBlock &Pad, BasicBlock &Next);

/// Ends the block of \p Call right after it, with an unwind edge to \p Pad.
void addUnwindEdge(CallInst &Call, BasicBlock &Pad);

/// The pad that is first to see an exception from \p Call, or null. The others
/// follow from it.
BasicBlock *innermostPadOf(CallInst &Call);

bool mayUnwind(const CallBase &Call);

/// The tag that the first argument of \p Call numbers. Reports a wrong one.
Tag tagOf(const CallBase &Call);

// Catches.cpp

/// A cleanup that never lets its exception go on, as that of a `noexcept`
/// function, would stop a `longjmp` too. So it catches only C++ exceptions.
void catchAtDeadEnds(Function &F);

/// Whether each pad of \p F is a `landingpad` that yields the exception and a
/// selector, as those of C++ do.
bool hasOnlyItaniumPads(const Function &F);

/// Turns each `landingpad` into a handler that takes every C++ exception, and
/// each `resume` into a throw.
void catchAtLandingPads(Function &F);

// Funclets.cpp

/// Replaces the funclets of \p F with markers, and each `invoke` with a call.
void lowerFunclets(Function &F, EHEncoding Encoding);

// Tables.cpp

/// Makes each of \p Catches, which are all that a function has, choose its
/// handler. \p Payloads is what they catch.
void selectHandlers(ArrayRef<CatchPadInst *> Catches,
                    ArrayRef<CallInst *> Payloads);

// Jumps.cpp, which JavaScript/ uses too

/// The functions that call `setjmp`, none of them with an `invoke` any more.
FunctionSet findSetjmpCallers(Module &M);

/// Declares the runtime's function \p Name, which takes what `longjmp` does.
FunctionCallee declareLongjmp(Module &M, StringRef Name);

/// Sends the users of `longjmp` to that function.
void redirectLongjmp(Module &M, StringRef Name);

/// Puts \p B in a new block of \p F, whose code is of no line of the source.
BasicBlock *startSharedBlock(IRBuilderBase &B, Function &F);

/// Replaces the function's calls of `setjmp`, and ends the block with a branch
/// to the one that filled \p Buffer, which returns \p Result. Leaves \p B where
/// the jump is for another frame. Returns the blocks that may follow a
/// `setjmp`.
SmallVector<BasicBlock *> buildResumes(IRBuilderBase &B, Value *Buffer,
                                       Value *Result);

/// They come last first, since splitting a block takes time by what follows.
SmallVector<CallInst *> callsThatMayJump(ArrayRef<BasicBlock *> Code);

/// The jumps lead into the middle of \p F. Returns the values whose definitions
/// they go around, which have to move to the frame.
SmallVector<Instruction *> findBypassed(Function &F);

// Setjmp.cpp

constexpr StringLiteral WasmLongjmpName = "__wasm_longjmp";

/// Makes a handler for the calls of `setjmp` in \p F, whose funclets are gone.
void lowerSetjmps(Function &F, EHEncoding Encoding);

// StackPointer.cpp

/// Gives \p F an entry that holds nothing but its fixed `alloca`s. They then
/// stay in the entry however blocks are split, and the entry has no pad.
void separateEntry(Function &F);

bool hasDynamicAlloca(const Function &F);

/// Has the pads of \p F undo what the functions that were left did to the stack
/// pointer.
void restoreStackInPads(Function &F);

} // namespace llvm::StackVM

#endif
