/// \file
/// A command line of wasm-ld, as options that can be asked about and changed.

#ifndef STACKVM_DRIVER_LINK_COMMAND_H
#define STACKVM_DRIVER_LINK_COMMAND_H

#include "Process.h"
#include <optional>

namespace llvm::StackVM {

struct LinkOption {
  /// The option's long name without its dashes, however it was spelled: `-lm`
  /// and `--library m` are both "library". Empty for a file.
  std::string Name;
  std::string Value;
  Words Spelling;

  static LinkOption file(const std::string &Path) { return {"", Path, {Path}}; }
};

struct LinkCommand {
  std::vector<LinkOption> Options;

  explicit LinkCommand(const Words &Arguments);

  bool has(ArrayRef<StringRef> Names) const;
  /// The values of the options called \p Name, in order.
  Words values(StringRef Name) const;
  /// The value of the last option called \p Name, which is the one that wins.
  std::optional<std::string> value(StringRef Name) const;
  /// The value that `-mllvm` last gives to LLVM's option \p Name.
  std::optional<std::string> llvmValue(StringRef Name) const;
  std::string output() const { return value("o").value_or("a.out"); }
  /// The output is not a finished program at a fixed address.
  bool isPartial() const { return has({"shared", "pie", "relocatable"}); }

  /// The file that `-l` with \p Name stands for, searched as wasm-ld does.
  std::optional<std::string> findLibrary(StringRef Name) const;

  void append(const Words &Arguments);
  void prepend(const Words &Arguments);
  /// Removes the options called \p Name, and returns the value of the last.
  std::optional<std::string> take(StringRef Name);

  Words words() const;
};

/// Removes the flags that builds for Unix pass by habit, and that wasm-ld
/// refuses although they change nothing in a module.
void dropUnixFlags(LinkCommand &Command);

} // namespace llvm::StackVM

#endif
