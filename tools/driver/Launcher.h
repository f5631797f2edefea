/// \file
/// Launchers: programs that a shell, a test script or `install` can treat like
/// native ones.
///
/// A launcher is one file, so it survives being copied, renamed and installed.
/// It is a short shell script that hands its own name to stackvm-run, followed
/// by the module. The script has no zero byte, and a module starts with one.

#ifndef STACKVM_DRIVER_LAUNCHER_H
#define STACKVM_DRIVER_LAUNCHER_H

#include "Process.h"
#include <optional>

namespace llvm::StackVM {

/// The two parts of a launcher's file.
struct Launcher {
  StringRef Script;
  StringRef Module;

  /// Returns nothing if \p Contents are not those of a launcher.
  static std::optional<Launcher> split(StringRef Contents);

  /// Replaces \p Path at once, or stops the program. Without a script, the
  /// result is a plain module.
  void write(StringRef Path) const;
};

/// Whether a file of this name must stay a plain module.
bool namesPlainModule(StringRef Path);

/// What a command line asks of the launcher.
struct LauncherRequest {
  bool Wanted = true;
  /// The plain module is written too, under the output's name with `.wasm`.
  bool KeepsModule = false;
  /// The folders that the program may use for as long as it lies in one.
  Words Grants;

  /// Removes the launcher's options from \p Arguments, as clang has none such.
  explicit LauncherRequest(Words &Arguments);

  /// Runs \p Clang, and makes a launcher of \p Output if clang wrote a program
  /// there. This comes after all of clang, whose last step may be wasm-opt.
  [[noreturn]] void link(const std::string &Clang, Words Arguments,
                         StringRef Output) const;
};

} // namespace llvm::StackVM

#endif
