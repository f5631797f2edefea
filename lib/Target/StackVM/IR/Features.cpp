#include "IR/Features.h"
#include "IR/IR.h"
#include "IR/Legalize/Legalize.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr StringLiteral FeatureAttributes[] = {"target-cpu",
                                                      "target-features"};

/// Whether \p F only has the features that a tool falls back on. The optimiser
/// makes such functions, as under LTO, where nothing has named a CPU.
static bool isUnmarkedHelper(const Function &F, const TargetMachine &TM) {
  return F.hasLocalLinkage() && TM.getTargetCPU().empty() &&
         TM.getTargetFeatureString().empty() &&
         none_of(FeatureAttributes,
                 [&](StringRef Name) { return F.hasFnAttribute(Name); });
}

void StackVM::unifyFeatures(Module &M, TargetMachine &TM) {
  SmallPtrSet<const TargetSubtargetInfo *, 2> Subtargets;
  std::optional<FeatureBitset> Marked;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    const TargetSubtargetInfo *Own = TM.getSubtargetImpl(F);
    Subtargets.insert(Own);
    if (!isUnmarkedHelper(F, TM))
      Marked = Marked.value_or(FeatureBitset()) | Own->getFeatureBits();
  }
  if (Subtargets.size() > 1 && Marked)
    setFeatures(M, *Marked, TM);
}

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

// New functions go to the end of the module, so the first is an original one.
void StackVM::inheritFeatures(Module &M) {
  const Function *First = nullptr;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (!First)
      First = &F;
    for (StringRef Name : FeatureAttributes)
      if (!F.hasFnAttribute(Name) && First->hasFnAttribute(Name))
        F.addFnAttr(First->getFnAttribute(Name));
  }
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
