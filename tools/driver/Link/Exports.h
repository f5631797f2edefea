/// \file
/// Puts a wrapper in front of each function that a linked module exports.
///
/// A host may call an export without `_start` or `_initialize`, and the
/// constructors must have run by then, once. And an exception that leaves an
/// export passes no handler that would restore the stack pointer. Only the
/// linker knows the exports, and its own wrappers run the constructors on every
/// call, so the module is changed afterwards.
///
///   (export "f" $f)  =>  (export "f" $wrapper)
///                        (func $wrapper
///                          (local.set $stack (call $__stackvm_enter))
///                          try (return (call $f ...))
///                          catch_all
///                            (call $__stackvm_unwind (local.get $stack))
///                            rethrow)
///
/// Functions are only appended, so no index changes, and no offset in DWARF.

#ifndef STACKVM_DRIVER_LINK_EXPORTS_H
#define STACKVM_DRIVER_LINK_EXPORTS_H

#include "Link/Plan.h"

namespace llvm::StackVM {

/// Rewrites the module at \p Path, which was linked with runtime/Exports.
void wrapExports(const std::string &Path, const LinkPlan &Plan);

} // namespace llvm::StackVM

#endif
