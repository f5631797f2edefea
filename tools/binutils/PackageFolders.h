/// \file
/// Keeping pkg-config away from the host's libraries.

#ifndef STACKVM_BINUTILS_PACKAGEFOLDERS_H
#define STACKVM_BINUTILS_PACKAGEFOLDERS_H

namespace llvm::StackVM {

/// Changes this process's environment so that pkg-config searches only the
/// folders that the user names, less those that describe native libraries.
void hideHostPackages();

} // namespace llvm::StackVM

#endif
