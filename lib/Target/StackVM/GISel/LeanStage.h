/// \file
/// The base of a stage that keeps LLVM's name and properties, but not its loop.

#ifndef STACKVM_GISEL_LEANSTAGE_H
#define STACKVM_GISEL_LEANSTAGE_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace llvm::StackVM {

template <typename Stage> class LeanStage : public Stage {
public:
  using Stage::Stage;

  /// Only LLVM's loop needs the analyses that the stage asks for.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace llvm::StackVM

#endif
