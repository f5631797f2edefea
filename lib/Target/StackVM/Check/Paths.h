/// \file
/// Checks that two forms of a function's stack code meet the same instructions
/// on every path, whatever the shape of their control flow.

#ifndef STACKVM_CHECK_PATHS_H
#define STACKVM_CHECK_PATHS_H

#include "Check/Lexicon.h"

namespace llvm::StackVM {

/// Stack code as a list of steps with gotos, the same for a graph of blocks as
/// for structured code.
struct Program {
  struct Step {
    enum Action : uint8_t {
      /// Any instruction that the others do not stand for.
      Operate,
      /// An operation that nothing follows, such as a tail call or a throw.
      Leave,
      Get,
      Set,
      /// Pops an index and goes to that target, or to the last. A conditional
      /// branch has two targets and a `drop` has one.
      Choose,
      Return,
      /// An exception goes to the caller.
      Unwind,
      /// A loop with nothing in it.
      Spin,
      /// The end of a block that has no way out, where anything may happen.
      Undefined,
      Goto,
      Nothing,
    };
    Action Kind;
    /// Valid only until the function next changes.
    const MachineInstr *Source = nullptr;
    unsigned Opcode = 0;
    /// An operation's immediates, or the number of a local.
    unsigned Operand = 0;
    /// Indices of steps. For an operation that may unwind, they are where each
    /// kind of exception goes.
    SmallVector<unsigned, 3> Targets = {};
    /// For a `rethrow`, the step that caught its exception.
    std::optional<unsigned> Catch = std::nullopt;
  };

  /// The first two steps are always a Spin and an Unwind.
  static constexpr unsigned Spinning = 0, Unwinding = 1, Start = 2;
  std::vector<Step> Steps;
  /// The parameters are among the locals.
  unsigned NumParams, NumLocals;
};

/// Expects valid stack code.
Program readProgram(const MachineFunction &MF, bool IsStructured,
                    Lexicon &Words);

/// \p After may rename the locals, and may add one as the label of dispatches.
Error checkPaths(const Program &Before, const Program &After);

} // namespace llvm::StackVM

#endif
