#include "Members.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Adds to the module of \p Definition a nameless declaration of the same kind.
static GlobalValue *declareLike(GlobalValue &Definition) {
  Module &M = *Definition.getParent();
  Type *Held = Definition.getValueType();
  if (auto *Signature = dyn_cast<FunctionType>(Held))
    return Function::Create(Signature, GlobalValue::ExternalLinkage, "", M);
  return new GlobalVariable(M, Held, /*isConstant=*/false,
                            GlobalValue::ExternalLinkage, nullptr, "", nullptr,
                            Definition.getThreadLocalMode());
}

/// The linker's --wrap gives `__real_f` a meaning of its own, so in the objects
/// that name is another.
static std::string nameAside(StringRef Name) {
  return "__upstream_" + Name.str();
}

static void setAside(GlobalValue &Definition) {
  GlobalValue *Ours = declareLike(Definition);
  // An alias is another name of this very definition, and stays one.
  Definition.replaceUsesWithIf(
      Ours, [](Use &U) { return !isa<GlobalAlias>(U.getUser()); });
  Ours->takeName(&Definition);
  Definition.setName(nameAside(Ours->getName()));
}

void StackVM::replaceDefinitions(MutableArrayRef<Member> Members) {
  StringSet<> Ours;
  for (Member &M : Members) {
    if (!M.IsOurs || !M.IR)
      continue;
    for (GlobalValue &Value : M.IR->global_values()) {
      StringRef Name = Value.getName();
      if (Name.consume_front("__real_"))
        Value.setName(nameAside(Name));
      else if (!Value.isDeclaration() &&
               (Value.hasExternalLinkage() || Value.hasWeakAnyLinkage()))
        Ours.insert(Name);
    }
  }

  for (Member &M : Members) {
    if (M.IsOurs || !M.IR)
      continue;
    for (GlobalValue *Value :
         to_vector(make_pointer_range(M.IR->global_values()))) {
      if (Value->hasLocalLinkage() || !Ours.contains(Value->getName()))
        continue;
      if (Value->isDeclaration()) // A weak reference would load no member.
        Value->setLinkage(GlobalValue::ExternalLinkage);
      else
        setAside(*Value);
    }
  }
}

void StackVM::retypeAliases(Module &M) {
  for (GlobalAlias &Old : make_early_inc_range(M.aliases())) {
    auto *Aliasee = dyn_cast<Function>(Old.getAliaseeObject());
    if (!Aliasee || Old.getValueType() == Aliasee->getValueType())
      continue;
    GlobalAlias *New = GlobalAlias::create(Old.getLinkage(), "", Aliasee);
    New->copyAttributesFrom(&Old);
    New->takeName(&Old);
    Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }
}

static bool throwsCXXException(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  // The other tag is that of longjmp.
  return Call && Call->getIntrinsicID() == Intrinsic::wasm_throw &&
         cast<ConstantInt>(Call->getArgOperand(0))->isZero();
}

void StackVM::removeExceptions(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    for (BasicBlock &BB : F) {
      if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator()))
        changeToCall(Invoke);
      if (auto Throw = find_if(BB, throwsCXXException); Throw != BB.end())
        changeToUnreachable(&*Throw);
    }
    EliminateUnreachableBlocks(F);
    F.setPersonalityFn(nullptr);
  }
  // What only the handlers called is then not asked of the linker.
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

static bool needsExceptionHandling(Module &M) {
  return any_of(M, std::mem_fn(&Function::hasPersonalityFn)) ||
         M.getFunction("setjmp") ||
         Intrinsic::getDeclarationIfExists(&M, Intrinsic::wasm_throw) ||
         StringRef(M.getModuleInlineAsm()).contains(".tagtype");
}

void StackVM::retarget(Module &M, const Triple &Target, std::string &Features) {
  if (needsExceptionHandling(M))
    Features +=
        Features.empty() ? "+exception-handling" : ",+exception-handling";
  M.setTargetTriple(Target);
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    F.addFnAttr("target-cpu", "mvp");
    F.addFnAttr("target-features", Features);
  }
}
