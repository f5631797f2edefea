/// \file
/// Gives every function the features that any has. A module is validated as a
/// whole, so nothing is gained by keeping them apart.
///
/// Expects the functions of the input, and none that a pass has added. Leaves
/// one subtarget, and refuses each function that calls an intrinsic whose
/// feature is still off.

#include "IR/Features.h"
#include "IR/IR.h"
#include "Support/Diagnostics.h"

using namespace llvm;
using namespace llvm::StackVM;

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
      {"trunc.saturate.", "nontrapping-fptoint"},
  };
  for (auto [Prefix, Feature] : ByPrefix)
    if (Name.starts_with(Prefix))
      return {Feature};
  return {};
}

static void checkIntrinsics(Module &M, const StackVMSubtarget &ST) {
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
  checkIntrinsics(M, StackVMSubtarget::of(M, TM));
}
