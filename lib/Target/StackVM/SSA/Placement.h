/// \file
/// Decides whether a value that can be computed anywhere is computed at each
/// use or once, and kept in a local.

#ifndef STACKVM_SSA_PLACEMENT_H
#define STACKVM_SSA_PLACEMENT_H

#include "Support/Tree.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <optional>

namespace llvm::StackVM {

/// The block in which \p Use needs its value: for a phi, the predecessor.
MachineBasicBlock &blockOfUse(MachineOperand &Use);

/// The first place in \p MBB at which a new instruction may go.
MachineBasicBlock::iterator startOf(MachineBasicBlock &MBB);

class Placement {
public:
  explicit Placement(MachineFunction &MF) : MF(MF) {}

  /// The block in which to compute \p Value, which takes \p Bytes, or null if
  /// computing it at each use is no larger.
  MachineBasicBlock *homeFor(Register Value, unsigned Bytes);

private:
  MachineFunction &MF;
  std::optional<Tree> Dominators;
  unsigned NumKept = 0;
};

} // namespace llvm::StackVM

#endif
