/// \file
/// The shared libraries of builds that were written for Unix.
///
/// A Makefile makes `libz.so` without asking, and links its tests against it,
/// but no WASI engine would load it. So such a file is written as an archive,
/// and a program that names it takes its code in, as with a static library.

#ifndef STACKVM_DRIVER_LINK_UNIXLIBRARY_H
#define STACKVM_DRIVER_LINK_UNIXLIBRARY_H

#include "Link/Command.h"

namespace llvm::StackVM {

/// Whether \p Command asks for a shared library by Unix's habit, and not for a
/// module that follows WebAssembly's own conventions of dynamic linking.
bool makesUnixLibrary(const LinkCommand &Command);

/// Writes the inputs of \p Command, and the libraries that it names, to its
/// output as one archive.
void writeUnixLibrary(const LinkCommand &Command);

/// Replaces each `-l` that only such a library answers with its file, as
/// wasm-ld looks for `.a` alone.
void findUnixLibraries(LinkCommand &Command);

} // namespace llvm::StackVM

#endif
