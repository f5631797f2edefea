/// \file
/// StackVM's entry in LLVM's registry of targets.

#ifndef STACKVM_TARGETINFO_TARGETINFO_H
#define STACKVM_TARGETINFO_TARGETINFO_H

namespace llvm {
class Target;
} // namespace llvm

namespace llvm::StackVM {

/// The target that `-march=stackvm` names, registered on first use.
Target &getTarget();

} // namespace llvm::StackVM

#endif
