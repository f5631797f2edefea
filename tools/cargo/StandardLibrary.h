/// \file
/// Rust's standard library, compiled again by StackVM.

#ifndef STACKVM_CARGO_STANDARDLIBRARY_H
#define STACKVM_CARGO_STANDARDLIBRARY_H

#include "Toolchain.h"

namespace llvm::StackVM {

/// A sysroot like \p Upstream, in which all code for \p Target is StackVM's.
/// It is made once, and kept beside \p Toolchain.
std::string recompiledSysroot(const RustToolchain &Toolchain,
                              const std::string &Upstream, StringRef Target);

} // namespace llvm::StackVM

#endif
