/// \file
/// Proves, for each function that is compiled, that the final code computes
/// what the SSA did. See docs/internals/checker.md.
///
/// Nothing in this folder uses the code of the passes that it checks, so that
/// one mistake cannot be made on both sides.

#ifndef STACKVM_CHECK_CHECKER_H
#define STACKVM_CHECK_CHECKER_H

#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class MachineFunction;
class Pass;
} // namespace llvm

namespace llvm::StackVM {

/// The forms in which the checker sees a function, in the pipeline's order.
enum class Checkpoint : uint8_t {
  /// SSA, generic or selected, before passes that only rearrange pure
  /// operations, and after them.
  Unmoved,
  Moved,
  /// Selected instructions, which may still change freely.
  Selected,
  /// The SSA that the rest must agree with.
  SSA,
  /// Stack code with numbered locals, on the same graph but for split edges.
  Locals,
  /// Structured code. It may be checked again after further passes.
  Structured,
};

/// Copies share what they remember.
class Checker {
public:
  Checker();

  /// Checks \p MF by itself, and against its last checkpoint if that was seen.
  Error check(Checkpoint Point, const MachineFunction &MF);

  /// A pass that does the same, and stops the compiler at a fault.
  Pass *createPass(Checkpoint Point) const;
  static StringRef passName(Checkpoint Point);

private:
  struct Memory;
  std::shared_ptr<Memory> Seen;
};

// Types.cpp and Validate.cpp have the checks that need no snapshot.

/// Checks that each instruction is selected and has operands of the types that
/// it takes. Applies to SSA and to stack code.
Error checkTypes(const MachineFunction &MF);

/// Validates stack code as an engine would, and checks that each operand is the
/// register that lies on the stack. Expects checkTypes() to have passed.
Error validate(const MachineFunction &MF, bool IsStructured);

} // namespace llvm::StackVM

#endif
