#include "TargetInfo/TargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &StackVM::getTarget() {
  static Target TheTarget;
  // The built-in backend claims the wasm triples, and LLVM refuses a triple
  // that two targets claim. Registering again does nothing.
  TargetRegistry::RegisterTarget(TheTarget, "stackvm",
                                 "WebAssembly, through GlobalISel", "StackVM",
                                 [](Triple::ArchType) { return false; });
  return TheTarget;
}
