/// \file
/// StackVM's entries in LLVM's registry of targets.

#ifndef STACKVM_TARGETINFO_TARGETINFO_H
#define STACKVM_TARGETINFO_TARGETINFO_H

#include "llvm/TargetParser/Triple.h"

namespace llvm {
class Target;
} // namespace llvm

namespace llvm::StackVM {

/// The target that `-march=stackvm` names, registered on first use.
Target &getTarget();

/// The entry that LLVM finds for triples of \p Arch, for StackVM to fill.
Target &takeOverBuiltInTarget(Triple::ArchType Arch);

/// The built-in backend's entry as it was before any was taken over.
const Target &getBuiltInTarget();

} // namespace llvm::StackVM

#endif
