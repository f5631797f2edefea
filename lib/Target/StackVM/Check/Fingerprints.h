/// \file
/// Checks the passes that move, repeat and regroup pure operations in SSA.

#ifndef STACKVM_CHECK_FINGERPRINTS_H
#define STACKVM_CHECK_FINGERPRINTS_H

#include "Check/Lexicon.h"

namespace llvm::StackVM {

/// A hash of what each instruction that may not move receives.
using Fingerprints = std::vector<std::pair<const MachineInstr *, uint64_t>>;

/// Expects SSA, generic or selected.
Fingerprints takeFingerprints(const MachineFunction &MF, const Lexicon &Words);

Error checkFingerprints(const Fingerprints &Before, const Fingerprints &After);

} // namespace llvm::StackVM

#endif
