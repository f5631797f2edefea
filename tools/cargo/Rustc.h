/// \file
/// The toolchain's rustc and rustdoc.

#ifndef STACKVM_CARGO_RUSTC_H
#define STACKVM_CARGO_RUSTC_H

#include "Toolchain.h"

namespace llvm::StackVM {

[[noreturn]] void actAsRustc(const RustToolchain &Toolchain,
                             const Words &Arguments);
[[noreturn]] void actAsRustdoc(const RustToolchain &Toolchain,
                               const Words &Arguments);

} // namespace llvm::StackVM

#endif
