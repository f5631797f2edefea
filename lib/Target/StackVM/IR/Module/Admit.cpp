/// \file
/// Refuses what has no meaning on this machine, before any pass can stumble
/// over it: code-generation options, types, attributes, metadata and kinds of
/// symbol. An operation that the machine lacks is refused where it is lowered.
///
/// Expects any valid IR. Leaves it unchanged, or reports each cause and empties
/// the function or the module, so that the passes after it have nothing to fail
/// on.

#include "IR/IR.h"
#include "Markers/Markers.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// An attribute or a kind of metadata, and what to say if a function has it.
struct Refusal {
  StringLiteral Name, Cause;
};

} // namespace

static constexpr StringLiteral
    NoPatching = "code cannot be patched while it runs; remove "
                 "-fpatchable-function-entry",
    NoPlaces = "code has no addresses to list; remove !pcsections, or "
               "-fexperimental-sanitize-metadata",
    NoXRay = "code cannot be patched while it runs; use "
             "-finstrument-functions in place of XRay";

/// Compile time grows faster than the width.
constexpr unsigned MaxIntegerBits = 1 << 20;

/// Code refers to these as a global, a table and two tags.
static constexpr StringLiteral LinkerNames[] = {
    "__stack_pointer", "__indirect_function_table", "__cpp_exception",
    "__c_longjmp"};

static constexpr Refusal RefusedAttributes[] = {
    {"patchable-function", NoPatching},
    {"patchable-function-entry", NoPatching},
    {"patchable-function-prefix", NoPatching},
    {"function-instrument", NoXRay},
    {"xray-instruction-threshold", NoXRay},
    {"fentry-call", "__fentry__ belongs to another machine; use "
                    "-finstrument-function-entry-bare"},
    {"split-stack", "there is only one stack in memory; remove -fsplit-stack"},
};

static constexpr Refusal RefusedMetadata[] = {
    {"kcfi_type", "code cannot hold data; use -fsanitize=cfi-icall in place "
                  "of -fsanitize=kcfi"},
    {"func_sanitize", "code cannot hold data; use -fsanitize=cfi-icall in "
                      "place of -fsanitize=function"},
    {"pcsections", NoPlaces},
    {"wasm.index", "the linker chooses a function's address; compile with "
                   "stackvm-cc to use -fsanitize=cfi-icall"},
};

static std::string obstacleIn(const TargetOptions &Options) {
  StringRef ABI = Options.MCOptions.getABIName();
  if (!is_contained({"", "mvp", "experimental-mv"}, ABI))
    return ("there is no ABI named '" + ABI + "'; use mvp or experimental-mv")
        .str();
  if (!is_contained({ExceptionHandling::None, ExceptionHandling::Wasm},
                    Options.ExceptionModel))
    return "the exception model belongs to another machine; use "
           "-fwasm-exceptions, or in llc -exception-model=wasm";
  if (Options.EmitCallGraphSection)
    return "code has no addresses to list; remove "
           "-fexperimental-call-graph-section";
  if (Options.BBAddrMap || Options.BBSections != BasicBlockSection::None)
    return "code has no addresses to list; remove -fbasic-block-sections and "
           "-fbasic-block-address-map";
  return "";
}

/// Why the machine cannot hold a value of type \p T, or nothing.
static StringRef obstacleIn(Type *T) {
  if (T->isPointerTy() || T->isVoidTy())
    return "";
  if (T->isIntegerTy())
    return T->getIntegerBitWidth() > MaxIntegerBits
               ? "an integer has more than 2^20 bits; use an array of words"
               : "";
  if (isa<ScalableVectorType>(T))
    return NoScalableVectors;
  if (T->isX86_AMXTy() || T->isTargetExtTy())
    return "a type belongs to another machine; compile the source for a wasm "
           "triple";
  // Each struct remembers this answer, so that one is looked into only once.
  if (T->isStructTy())
    return T->isScalableTy() ? StringRef(NoScalableVectors) : "";
  for (Type *Member : T->subtypes())
    if (StringRef Cause = obstacleIn(Member); !Cause.empty())
      return Cause;
  return "";
}

static StringRef obstacleIn(const CallBase &Call) {
  if (Call.isTailCall() && Call.hasFnAttr(MustTailAttribute))
    return "the attribute stackvm-musttail is reserved for StackVM; remove it";
  for (unsigned I = 0; I != Call.getNumOperandBundles(); ++I)
    if (is_contained({LLVMContext::OB_kcfi, LLVMContext::OB_ptrauth,
                      LLVMContext::OB_cfguardtarget,
                      LLVMContext::OB_clang_arc_attachedcall},
                     Call.getOperandBundleAt(I).getTagID()))
      return "an operand bundle asks for code of another machine around a "
             "call; compile the source for a wasm triple";
  if (Call.getAttributes().hasAttrSomewhere(Attribute::ByVal))
    for (unsigned I = 0; I != Call.arg_size(); ++I)
      if (Type *T = Call.getParamByValType(I); T && T->isScalableTy())
        return NoScalableVectors;
  return "";
}

static StringRef obstacleIn(const Instruction &I) {
  if (I.hasMetadataOtherThanDebugLoc() &&
      I.hasMetadata(LLVMContext::MD_pcsections))
    return NoPlaces;
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return obstacleIn(Slot->getAllocatedType());
  if (const auto *Offset = dyn_cast<GetElementPtrInst>(&I);
      Offset && Offset->getSourceElementType()->isScalableTy())
    return NoScalableVectors;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (StringRef Cause = obstacleIn(*Call); !Cause.empty())
      return Cause;
  return obstacleIn(isa<StoreInst>(I) ? I.getOperand(0)->getType()
                                      : I.getType());
}

static std::string obstacleIn(const Function &F) {
  if (F.hasPrefixData() || F.hasPrologueData())
    return "code cannot hold data; move the prefix or prologue to a variable";
  if (F.hasFnAttribute(Attribute::SafeStack))
    return "there is only one stack in memory, and no return address is on "
           "it; remove -fsanitize=safe-stack";
  for (const Argument &Param : F.args())
    if (Param.hasAttribute(SwiftErrorAttribute))
      return "the attribute stackvm-swifterror is reserved for StackVM; remove "
             "it";
  for (Attribute Own : F.getAttributes().getFnAttrs()) {
    if (!Own.isStringAttribute())
      continue;
    StringRef Name = Own.getKindAsString();
    if (Name.starts_with(AttributePrefix))
      return ("the attribute " + Name + " is reserved for StackVM; remove it")
          .str();
    // These values opt out.
    if (is_contained({"0", "false", "xray-never"}, Own.getValueAsString()))
      continue;
    for (auto [Refused, Cause] : RefusedAttributes)
      if (Name == Refused && !F.isDeclaration())
        return Cause.str();
  }
  if (F.hasMetadata())
    for (auto [Refused, Cause] : RefusedMetadata)
      if (F.hasMetadata(Refused))
        return Cause.str();
  return "";
}

static std::string obstacleIn(const GlobalVariable &Variable) {
  if (Variable.isTagged())
    return "memory has no tags; remove -fsanitize=memtag";
  const DataLayout &DL = Variable.getDataLayout();
  // The size of a data segment has 32 bits, also on wasm64.
  if (Variable.hasInitializer() &&
      (!isUInt<32>(DL.getTypeAllocSize(Variable.getValueType())) ||
       !isInt<32>(
           static_cast<int64_t>(Variable.getAlign().valueOrOne().value()))))
    return "its size or alignment is too large for an object; allocate it "
           "when the program runs";
  return "";
}

/// Why an object or an engine would not take the names of \p F.
static std::string obstacleInNames(const Function &F, StringSet<> &Exports) {
  StringRef Export = F.getFnAttribute("wasm-export-name").getValueAsString();
  if (!json::isUTF8(F.getName()) || !json::isUTF8(Export) ||
      !json::isUTF8(F.getFnAttribute("wasm-import-name").getValueAsString()) ||
      !json::isUTF8(F.getFnAttribute("wasm-import-module").getValueAsString()))
    return "a function's name must be UTF-8; save the source in that encoding";
  if (!Export.empty() && !F.isDeclarationForLinker() &&
      !Exports.insert(Export).second)
    return ("another function is exported as '" + Export + "' too").str();
  return "";
}

static std::string obstacleIn(const GlobalValue &Global, StringSet<> &Exports) {
  StringRef Name = Global.getName();
  const auto *F = dyn_cast<Function>(&Global);
  if (Name.starts_with(MarkerPrefix))
    return "the name is reserved for StackVM; choose another";
  if (is_contained(LinkerNames, Name) && !Global.isDeclaration())
    return "the name is reserved for the linker; choose another";
  if (F && F->isIntrinsic() && !F->getIntrinsicID() && !F->use_empty())
    return "LLVM 22 has no such intrinsic; check its name";
  // LLVM's own intrinsics and lists are dealt with where they are used.
  if (Name.starts_with("llvm."))
    return "";
  if (isa<GlobalIFunc>(Global))
    return "nothing resolves an ifunc; call through a function pointer";
  if (Global.hasAppendingLinkage())
    return "the linker cannot append variables; put the parts in one section";
  if (const Comdat *Group = Global.getComdat();
      Group && Group->getSelectionKind() != Comdat::Any)
    return "the linker keeps any one copy of a comdat; use `comdat any`";
  if (StringRef Cause = obstacleIn(Global.getValueType()); !Cause.empty())
    return Cause.str();
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Global))
    return obstacleIn(*Variable);
  if (!F)
    return "";
  std::string Cause = obstacleInNames(*F, Exports);
  return Cause.empty() ? obstacleIn(*F) : Cause;
}

static void empty(Module &M) {
  M.dropAllReferences();
  for (GlobalValue &Global : make_early_inc_range(M.global_values())) {
    Global.removeDeadConstantUsers();
    Global.replaceAllUsesWith(PoisonValue::get(Global.getType()));
    Global.eraseFromParent();
  }
}

void StackVM::admitModule(Module &M, TargetMachine &TM) {
  bool IsRefused = false;
  if (std::string Cause = obstacleIn(TM.Options); !Cause.empty()) {
    M.getContext().emitError(Cause);
    IsRefused = true;
  }
  // A flag of the compiler marks every function, and one error is enough.
  StringSet<> Causes, Exports;
  for (const GlobalValue &Global : M.global_values())
    if (std::string Cause = obstacleIn(Global, Exports);
        !Cause.empty() && Causes.insert(Cause).second) {
      reportError(Global, Cause);
      IsRefused = true;
    }
  if (IsRefused)
    return empty(M);
  for (Function &F : M)
    for (const Instruction &I : instructions(F))
      if (StringRef Cause = obstacleIn(I); !Cause.empty()) {
        refuseBody(F, Cause);
        break;
      }
}
