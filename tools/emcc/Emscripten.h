/// \file
/// The Emscripten on the PATH, and the environment in which it compiles with
/// StackVM.
///
/// Emscripten is neither copied nor changed. Two of its settings do the work:
/// LLVM_ROOT names our stand-ins for LLVM's tools (StandIn.cpp), and CACHE a
/// folder that only they fill. Both go into the environment, since emcc runs
/// itself again to build the system libraries and the ports.

#ifndef STACKVM_EMCC_EMSCRIPTEN_H
#define STACKVM_EMCC_EMSCRIPTEN_H

#include "Process.h"

namespace llvm::StackVM {

/// Tells the stand-ins which major version of LLVM they stand in for.
inline constexpr char ExpectedLLVMVariable[] = "STACKVM_EMSCRIPTEN_LLVM";

class Emscripten {
public:
  /// Stops the program unless the PATH has an Emscripten that StackVM serves.
  Emscripten();

  const std::string &root() const { return Root; }
  /// The file that starts Emscripten's command \p Name.
  std::string command(StringRef Name) const;

  /// Makes the cache if need be, and changes this process's environment so that
  /// every command of Emscripten's uses StackVM. \p Arguments are those that
  /// the command is to be given.
  void enter(const Words &Arguments);

  /// What enter() has set, each as NAME=VALUE.
  const Words &variables() const { return Variables; }

private:
  std::string path(StringRef Name) const { return Root + "/" + Name.str(); }
  void locate();
  void set(const char *Name, const std::string &Value);
  void ensureConfiguration(const Words &Arguments);
  std::string chooseCache() const;
  void prepare(const std::string &Cache) const;

  std::string Root;
  /// Where a distribution keeps scripts that start the commands, if it does.
  std::string Scripts;
  unsigned ExpectedLLVM = 0;
  Words Variables;
};

} // namespace llvm::StackVM

#endif
