/// \file
/// Decides whether a link's output is shrunk and gets branch hints, and has
/// that done. docs/using/toolchain.md has the rules, under "Small modules".

#ifndef STACKVM_DRIVER_LINK_POLISH_H
#define STACKVM_DRIVER_LINK_POLISH_H

#include "Link/Binary.h"
#include "Link/Plan.h"

namespace llvm::StackVM {

class PolishStep {
  /// What the last of --shrink and --no-shrink says.
  std::optional<bool> AsksToShrink;
  bool AllowsHints;

  bool shrinks(const LinkedModule &Module, const LinkPlan &Plan) const;

public:
  /// Takes its own options out of \p Command.
  PolishStep(LinkCommand &Command, const Triple &Target);

  /// Returns whether it changed \p Module, which \p Plan made.
  bool run(LinkedModule &Module, const LinkPlan &Plan) const;
};

} // namespace llvm::StackVM

#endif
