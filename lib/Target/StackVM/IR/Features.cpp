#include "IR/Features.h"
#include "IR/Steps.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/IRBuilder.h"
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

void StackVM::copyFeatures(const Function &From, Function &To) {
  for (StringRef Name : {"target-cpu", "target-features"})
    if (From.hasFnAttribute(Name))
      To.addFnAttr(From.getFnAttribute(Name));
}

/// The features that the intrinsic \p F needs, the most telling first.
static SmallVector<StringRef, 2> featuresFor(const Function &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front("llvm.wasm."))
    return {};

  ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  if (any_of(Types, std::mem_fn(&Type::isVectorTy))) {
    if (any_of(Types, [](Type *T) { return T->getScalarType()->isHalfTy(); }))
      return {"fp16", "simd128"};
    return {Name.starts_with("relaxed.") ? "relaxed-simd" : "simd128"};
  }

  static constexpr std::pair<StringLiteral, StringLiteral> ByPrefix[] = {
      {"loadf16.", "fp16"},
      {"storef16.", "fp16"},
      {"memory.atomic.", "atomics"},
      {"ref.test.", "gc"},
      {"ref.", "reference-types"},
      {"table.", "reference-types"},
      {"throw", "exception-handling"},
      {"trunc.saturate.", "nontrapping-fptoint"},
  };
  for (auto [Prefix, Feature] : ByPrefix)
    if (Name.starts_with(Prefix))
      return {Feature};
  return {};
}

void StackVM::checkIntrinsics(Module &M, const StackVMSubtarget &ST) {
  DenseMap<const Function *, std::string> Causes;
  for (const Function &F : M)
    if (F.isIntrinsic())
      for (StringRef Feature : featuresFor(F))
        if (!ST.checkFeatures(("+" + Feature).str()))
          for (const User *Call : F.users())
            Causes.try_emplace(cast<Instruction>(Call)->getFunction(),
                               needsFeature(F.getName(), Feature));
  for (Function &F : M)
    if (auto Cause = Causes.find(&F); Cause != Causes.end())
      refuseBody(F, Cause->second);
}

std::string StackVM::needsFeature(const Twine &What, StringRef Feature) {
  return (What + " needs the " + Feature + " feature; add -mattr=+" + Feature)
      .str();
}

void StackVM::refuseBody(Function &F, const Twine &Cause) {
  reportError(F, Cause);
  F.dropAllReferences();
  IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)).CreateUnreachable();
}
