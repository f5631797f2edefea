/// \file
/// Makes a component of a linked module, for wasm32-wasip2.
///
/// wasm-component-ld insists on running a linker itself, and knows only some of
/// wasm-ld's flags. So the module is linked first, like any other, and that
/// tool is given stackvm-ld as a linker that only copies it.

#ifndef STACKVM_DRIVER_LINK_COMPONENT_H
#define STACKVM_DRIVER_LINK_COMPONENT_H

#include "Link/Command.h"

namespace llvm::StackVM {

class ComponentStep {
  std::string Tool;
  Words Flags;

public:
  /// Takes wasm-component-ld's own options out of \p Command. Stops the program
  /// if that tool is needed and missing.
  explicit ComponentStep(LinkCommand &Command);

  /// Replaces the module at \p Path with its component.
  void run(const std::string &Path) const;

  /// If wasm-component-ld started this process, gives it the module.
  static bool answersComponentLinker(const LinkCommand &Command);
};

} // namespace llvm::StackVM

#endif
