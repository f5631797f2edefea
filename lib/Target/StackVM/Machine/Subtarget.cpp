#include "Machine/Subtarget.h"
#include "Machine/TargetMachine.h"
#include "llvm/IR/Module.h"

#define DEBUG_TYPE "stackvm-subtarget"
#define GET_SUBTARGETINFO_CTOR
#define GET_SUBTARGETINFO_TARGET_DESC
#include "StackVMGenSubtargetInfo.inc"

using namespace llvm;
using namespace llvm::StackVM;

StackVMSubtarget::StackVMSubtarget(
    const TargetMachine &TM, StringRef CPU, StringRef Features,
    function_ref<GlobalISel(const StackVMSubtarget &)> Supply)
    : StackVMGenSubtargetInfo(TM.getTargetTriple(), CPU, CPU, Features),
      WantsMultiValueABI(TM.Options.MCOptions.getABIName() ==
                         "experimental-mv"),
      AddressBits(TM.getTargetTriple().getArchPointerBitWidth()),
      Instructions(*this, Registers) {
  ParseSubtargetFeatures(CPU, CPU, Features);
  // These imply others, yet turning the other off does not turn them off, so
  // TableGen's implications do not fit.
  auto Imply = [&](bool Has, bool &Implied, unsigned Feature) {
    if (Has && !Implied) {
      Implied = true;
      ToggleFeature(Feature);
    }
  };
  Imply(HasBulkMemory, HasBulkMemoryOpt, FeatureBulkMemoryOpt);
  Imply(HasGC, HasReferenceTypes, FeatureReferenceTypes);
  Imply(HasReferenceTypes, HasCallIndirectOverlong,
        FeatureCallIndirectOverlong);
  Imply(HasRelaxedSIMD, HasSIMD128, FeatureSIMD128);

  Lowering = std::make_unique<StackVMTargetLowering>(TM, *this);
  Stages = Supply(*this);
}

const StackVMSubtarget &StackVMSubtarget::of(const Module &M,
                                             const TargetMachine &TM) {
  auto First = find_if(M, [](const Function &F) { return !F.isDeclaration(); });
  return static_cast<const SubtargetSource &>(TM).subtargetFor(
      First == M.end() ? nullptr : &*First);
}
