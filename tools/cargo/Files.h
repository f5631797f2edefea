/// \file
/// Files, folders and other programs' output. Each of these functions stops the
/// program if it fails.

#ifndef STACKVM_CARGO_FILES_H
#define STACKVM_CARGO_FILES_H

#include "Process.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace llvm::StackVM {

/// The value of an environment variable, unless it is unset or empty.
std::optional<std::string> variable(const Twine &Name);
void setVariable(const Twine &Name, const Twine &Value);

std::string readFile(const Twine &Path);
void writeFile(const Twine &Path, StringRef Text);
std::string realPath(const Twine &Path);

/// The names in \p Folder, sorted.
Words namesIn(const Twine &Folder);

/// Makes \p Path a symbolic link to \p Target, and any folder on the way to it.
void makeLink(const Twine &Path, const Twine &Target);

/// Has \p Fill make the contents of the folder \p Path, unless it exists. Of
/// several processes one fills it, and none sees it unfinished. Returns false
/// if nothing can be written there.
bool fillOnce(const std::string &Path,
              function_ref<void(const std::string &Folder)> Fill);

/// Sixteen hexadecimal digits.
std::string hashOf(StringRef Bytes);
std::string hashOfFile(const Twine &Path);

struct Answer {
  bool HasSucceeded;
  std::string Output, Errors;
};

/// Runs \p Command, with \p Settings of the form NAME=VALUE in its environment.
Answer attempt(const Words &Command, ArrayRef<StringRef> Settings = {});

/// The same for a command that must succeed. Returns its output.
std::string ask(const Words &Command, ArrayRef<StringRef> Settings = {});

} // namespace llvm::StackVM

#endif
