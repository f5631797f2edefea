/// \file
/// Where StackVM's files and LLVM's tools are. StackVM's are found from the
/// running program, so an installed tree can move. The build tree has the same
/// shape.

#ifndef STACKVM_DRIVER_INSTALLATION_H
#define STACKVM_DRIVER_INSTALLATION_H

#include "Process.h"

namespace llvm::StackVM {

/// A hash of the plugin. ccache looks at a compiler's own file and nothing that
/// it loads, so each driver must change whenever the plugin does.
extern const char Fingerprint[];

/// A hash of stackvm-compile-library. Only the linker's driver has it.
extern const char LibraryToolFingerprint[];

// Each of these stops the program if what it names is missing.

/// A file under the prefix.
std::string installedPath(const Twine &Name);

std::string pluginPath();
std::string linkerPath();

/// A file in lib/stackvm, or by default that folder.
std::string supportPath(StringRef Name = "");

/// A tool of the LLVM version that the plugin was built for.
std::string llvmTool(StringRef Name);

/// How a build is to call the command stackvm-TOOL, in $CC and its kin.
std::string commandForBuilds(const Twine &Tool);

/// The folders in which the user's cache may keep things of one \p Kind, best
/// first. They need not exist.
Words cacheFolders(StringRef Kind);

/// Prints the line that `--version` starts with.
void printVersion();

} // namespace llvm::StackVM

#endif
