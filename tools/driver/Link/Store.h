/// \file
/// Finds each library of a variant, or makes it from the installed bitcode.
///
/// A library is kept under a hash of all that it is made from, so an entry is
/// never out of date. The installation has the most common ones. Others go into
/// the user's cache on first use.

#ifndef STACKVM_DRIVER_LINK_STORE_H
#define STACKVM_DRIVER_LINK_STORE_H

#include "Link/Variant.h"

namespace llvm::StackVM {

enum class Library : uint8_t {
  /// wasi-libc and the whole of the runtime's C.
  C,
  /// libc++, libc++abi and libunwind.
  CXX,
  CXXExperimental,
  Builtins,
  Profile,
  Sanitizers,
  PrintfWithoutFloats,
  /// What the wrappers of exports call.
  Exports,
  /// The part of the runtime that suits another build of wasi-libc.
  Support,
};

/// The main archive of bitcode that \p Which is made from. Its index tells what
/// the library offers, at no cost. In a partial build it may not exist.
std::string bitcodeOf(Library Which, const Variant &Wanted);

/// Returns the path of an archive, after making it if need be.
std::string obtain(Library Which, const Variant &Wanted);

/// Makes the libraries that an installation comes with, and links them into the
/// sysroot, for use without the drivers.
void prebuildLibraries();

} // namespace llvm::StackVM

#endif
