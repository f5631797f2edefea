/// \file
/// Decides how a module unwinds: by exception instructions, through JavaScript,
/// or not at all. The options say so, and where they are silent, the IR.

#ifndef STACKVM_IR_EXCEPTIONS_POLICY_H
#define STACKVM_IR_EXCEPTIONS_POLICY_H

#include "Machine/Subtarget.h"
#include "llvm/ADT/StringSet.h"

namespace llvm::StackVM {

/// Which pads and jumps become exception instructions.
struct Policy {
  Policy(const Module &M, const StackVMSubtarget &ST);

  /// Whether the pads of \p F, which has some, are kept.
  bool keepsPads(const Function &F) const;

  bool KeepsFunclets, KeepsLandingPads, LowersJumps;
  /// Whether the user has asked that handlers go.
  bool MayDiscard;
};

/// Which go through JavaScript instead.
struct JavaScriptPolicy {
  JavaScriptPolicy();

  /// Whether \p F keeps its landing pads.
  bool catchesIn(const Function &F) const;

  /// Reports the options that ask for both ways at once.
  bool reportConflicts(LLVMContext &Context) const;

  bool Catches, Jumps;
  /// The only functions that catch, unless there are none.
  StringSet<> Allowed;
};

/// The calls that JavaScript will make. It passes on at most one result.
class JavaScriptCalls {
public:
  explicit JavaScriptCalls(const Module &M);

  bool mayInclude(const CallBase &Call) const;

private:
  JavaScriptPolicy Wanted;
  SmallPtrSet<const Function *, 8> Jumpers;
};

bool hasPads(const Function &F);
bool hasLandingPads(const Function &F);

/// Turns each `invoke` of \p F into a call. Unless \p HasWarned, the loss of a
/// handler gets a warning.
void discardPads(Function &F, bool &HasWarned);

constexpr StringLiteral ForeignHandlers =
    "its handlers are written for another machine; compile with "
    "-fwasm-exceptions, or drop them with -wasm-enable-eh=false";

} // namespace llvm::StackVM

#endif
