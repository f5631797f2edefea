/// \file
/// The options of the built-in backend that StackVM obeys. LLVM has registered
/// them, and installs no header that declares them, so they are read by name.

#ifndef STACKVM_SUPPORT_STOCKOPTIONS_H
#define STACKVM_SUPPORT_STOCKOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm::StackVM {

/// The value that the boolean option \p Name was given, if it was. Stops the
/// tool if LLVM has no such option, since any default could be the wrong one.
std::optional<bool> stockOption(StringRef Name);

/// The same for an option that takes a list of names.
ArrayRef<std::string> stockList(StringRef Name);

} // namespace llvm::StackVM

#endif
