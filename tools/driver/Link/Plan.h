/// \file
/// Turns the command that clang wrote into the one that wasm-ld runs.

#ifndef STACKVM_DRIVER_LINK_PLAN_H
#define STACKVM_DRIVER_LINK_PLAN_H

#include "Link/Variant.h"

namespace llvm::StackVM {

struct LinkPlan {
  LinkCommand Command;
  Variant Chosen;
  /// Every file that the link loads, from the libraries too.
  std::unique_ptr<LinkInputs> Inputs;
  std::vector<Traits> Files;
  /// The output is to go through wrapExports().
  bool WrapsExports = false;
  /// The program has no `_initialize`, so a host takes it for a command.
  bool IsCommand = true;
};

/// Puts the right variant of StackVM's libraries in the place of the standard
/// ones that \p Command names. Stops the program if its inputs conflict.
///
/// Working on clang's command, this need not know which of clang's flags leave
/// out the libraries or the start file.
LinkPlan planLink(const LinkCommand &Command, const LinkRequest &Request);

} // namespace llvm::StackVM

#endif
