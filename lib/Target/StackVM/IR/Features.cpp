#include "IR/Features.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::setFeatures(Module &M, const FeatureBitset &Bits,
                          const TargetMachine &TM) {
  SubtargetFeatures Names;
  for (const SubtargetFeatureKV &Feature :
       TM.getMCSubtargetInfo()->getAllProcessorFeatures())
    if (Bits[Feature.Value])
      Names.AddFeature(Feature.Key);
  std::string Features = Names.getString();
  for (Function &F : M)
    if (!F.isDeclaration()) {
      F.addFnAttr("target-cpu", "mvp");
      F.addFnAttr("target-features", Features);
    }
}

void StackVM::copyFeatures(const Function &From, Function &To) {
  for (StringRef Name : FeatureAttributes)
    if (!To.hasFnAttribute(Name) && From.hasFnAttribute(Name))
      To.addFnAttr(From.getFnAttribute(Name));
}

// New functions go to the end of the module, so the first is an original one.
void StackVM::inheritFeatures(Module &M) {
  const Function *First = nullptr;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (!First)
      First = &F;
    copyFeatures(*First, F);
  }
}

void StackVM::forbidSharedMemory(Module &M) {
  constexpr StringLiteral Flag = "wasm-feature-shared-mem";
  if (!M.getModuleFlag(Flag))
    M.addModuleFlag(Module::Error, Flag, wasm::WASM_FEATURE_PREFIX_DISALLOWED);
}
