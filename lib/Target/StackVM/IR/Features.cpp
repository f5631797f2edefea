#include "IR/Steps.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::unifyFeatures(Module &M, const TargetMachine &TM) {
  SmallPtrSet<const TargetSubtargetInfo *, 2> Subtargets;
  FeatureBitset Union;
  for (const Function &F : M)
    if (!F.isDeclaration() && Subtargets.insert(TM.getSubtargetImpl(F)).second)
      Union |= TM.getSubtargetImpl(F)->getFeatureBits();
  if (Subtargets.size() < 2)
    return;

  SubtargetFeatures Names;
  for (const SubtargetFeatureKV &Feature :
       TM.getMCSubtargetInfo()->getAllProcessorFeatures())
    if (Union[Feature.Value])
      Names.AddFeature(Feature.Key);
  std::string Features = Names.getString();
  for (Function &F : M)
    if (!F.isDeclaration()) {
      F.addFnAttr("target-cpu", "mvp");
      F.addFnAttr("target-features", Features);
    }
}
