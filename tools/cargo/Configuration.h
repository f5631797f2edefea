/// \file
/// The user's configuration of cargo. cargo reads it, so its rules for finding
/// and merging files are not repeated here.

#ifndef STACKVM_CARGO_CONFIGURATION_H
#define STACKVM_CARGO_CONFIGURATION_H

#include "Process.h"
#include "llvm/Support/JSON.h"

namespace llvm::StackVM {

/// The values of cargo's option \p Name, which is long and takes one.
Words cargoOption(const Words &Arguments, StringRef Name);

/// The environment variable that stands for a dotted \p Key.
std::string cargoVariable(const Twine &Key);

class CargoConfiguration {
  /// The command that prints the configuration.
  Words Query;
  json::Object Root;

public:
  /// \p Cargo starts cargo, and is about to be given \p Arguments.
  CargoConfiguration(Words Cargo, const Words &Arguments);

  /// The string or the list of strings at a dotted \p Key.
  Words values(const Twine &Key) const;

  /// The program that the user names for "rustc" or "rustdoc", if any.
  std::optional<std::string> tool(StringRef Name) const;

  bool hasRunner(StringRef Target, const std::string &Rustc) const;
};

} // namespace llvm::StackVM

#endif
