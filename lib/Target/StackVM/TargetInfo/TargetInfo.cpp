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

static Target &registeredFor(Triple::ArchType Arch) {
  std::string Error;
  const Target *Found = TargetRegistry::lookupTarget(
      Triple(Triple::getArchTypeName(Arch)), Error);
  if (!Found)
    reportFatalUsageError("-stackvm needs an LLVM that has the WebAssembly "
                          "target: " +
                          Twine(Error));
  // The registry hands out as constant what it was given as mutable.
  return const_cast<Target &>(*Found);
}

const Target &StackVM::getBuiltInTarget() {
  // The entries for wasm32 and wasm64 have the same constructors.
  static const Target Saved = registeredFor(Triple::wasm32);
  return Saved;
}

Target &StackVM::takeOverBuiltInTarget(Triple::ArchType Arch) {
  getBuiltInTarget();
  Target &T = registeredFor(Arch);
  // These work with the built-in backend's opcodes, which are not ours.
  TargetRegistry::RegisterMCAsmParser(T, nullptr);
  TargetRegistry::RegisterMCDisassembler(T, nullptr);
  TargetRegistry::RegisterMCInstrAnalysis(T, nullptr);
  return T;
}
