/// \file
/// The part of `setjmp` that is the same however a jump arrives. Each call gets
/// a label, which the runtime keeps in the buffer, beside an address that tells
/// this invocation of the function from others:
///
///   r = setjmp(env)   =>   __wasm_setjmp(env, 1, &invocation); r = 0
///                          resume: ...
///
///                          if (__wasm_setjmp_test(buffer, &invocation) == 1)
///                            { r = value; goto resume; }

#include "IR/Exceptions/Exceptions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

/// With no signal mask to save, the functions of POSIX are those of C.
static constexpr StringLiteral SetjmpNames[] = {"setjmp", "_setjmp"};
static constexpr StringLiteral LongjmpNames[] = {"longjmp", "_longjmp"};

static SmallVector<Function *, 2> declarations(Module &M,
                                               ArrayRef<StringLiteral> Names) {
  SmallVector<Function *, 2> Found;
  for (StringRef Name : Names)
    if (Function *F = M.getFunction(Name); F && F->isDeclaration())
      Found.push_back(F);
  return Found;
}

static bool isSetjmp(const Value *Callee) {
  const auto *F = dyn_cast<Function>(Callee);
  return F && F->isDeclaration() && is_contained(SetjmpNames, F->getName());
}

FunctionSet StackVM::findSetjmpCallers(Module &M) {
  FunctionSet Callers;
  for (Function *Setjmp : declarations(M, SetjmpNames))
    for (Use *U : to_vector(make_pointer_range(Setjmp->uses()))) {
      auto *Call = dyn_cast<CallBase>(U->getUser());
      if (!Call || !Call->isCallee(U) || Call->arg_size() != 1 ||
          !Call->getArgOperand(0)->getType()->isPointerTy() ||
          !Call->getType()->isIntegerTy(32)) {
        M.getContext().emitError(
            "setjmp has no address, and takes one jmp_buf; call it directly, "
            "as <setjmp.h> declares it");
        // Or the next pass would report it too.
        Setjmp->setName("");
        return {};
      }
      Callers.insert(Call->getFunction());
      if (auto *Invoke = dyn_cast<InvokeInst>(Call))
        changeToCall(Invoke);
    }
  return Callers;
}

FunctionCallee StackVM::declareLongjmp(Module &M, StringRef Name) {
  IRBuilder<> B(M.getContext());
  return M.getOrInsertFunction(Name, B.getVoidTy(), B.getPtrTy(),
                               B.getInt32Ty());
}

void StackVM::redirectLongjmp(Module &M, StringRef Name) {
  for (Function *Longjmp : declarations(M, LongjmpNames)) {
    Longjmp->replaceAllUsesWith(declareLongjmp(M, Name).getCallee());
    Longjmp->eraseFromParent();
  }
}

BasicBlock *StackVM::startSharedBlock(IRBuilderBase &B, Function &F) {
  B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
  DISubprogram *Scope = F.getSubprogram();
  B.SetCurrentDebugLocation(Scope ? DILocation::get(F.getContext(), 0, 0, Scope)
                                  : nullptr);
  return B.GetInsertBlock();
}

/// Makes \p Call a case of \p Choice, for which it returns \p Result. Returns
/// the block in which it does.
static BasicBlock *lowerSetjmp(CallInst &Call, SwitchInst &Choice,
                               Value *Invocation, Value *Result,
                               bool HasDynamicAlloca) {
  BasicBlock *Direct = Call.getParent();
  auto *Jumped = BasicBlock::Create(Call.getContext(), "", Call.getFunction());
  BasicBlock *Resume = Direct->splitBasicBlock(&Call);
  IRBuilder<> B(Direct->getTerminator());
  ConstantInt *Label = B.getInt32(Choice.getNumCases() + 1);
  Choice.addCase(Label, Jumped);

  B.CreateCall(Call.getModule()->getOrInsertFunction(
                   "__wasm_setjmp", B.getVoidTy(), B.getPtrTy(), B.getInt32Ty(),
                   B.getPtrTy()),
               {Call.getArgOperand(0), Label, Invocation});
  // The jump frees what was allocated since.
  Value *Top = HasDynamicAlloca ? B.CreateStackSave() : nullptr;
  B.SetInsertPoint(Jumped);
  if (Top)
    B.CreateStackRestore(Top);
  B.CreateBr(Resume);

  B.SetInsertPoint(&Call);
  PHINode *Returned = B.CreatePHI(B.getInt32Ty(), 2);
  Returned->addIncoming(B.getInt32(0), Direct);
  Returned->addIncoming(Result, Jumped);
  Call.replaceAllUsesWith(Returned);
  Call.eraseFromParent();
  return Resume;
}

SmallVector<BasicBlock *> StackVM::buildResumes(IRBuilderBase &B, Value *Buffer,
                                                Value *Result) {
  Function &F = *B.GetInsertBlock()->getParent();
  Value *Invocation = IRBuilder<>(F.getEntryBlock().getTerminator())
                          .CreateAlloca(B.getInt32Ty());
  Value *Label = B.CreateCall(
      F.getParent()->getOrInsertFunction("__wasm_setjmp_test", B.getInt32Ty(),
                                         B.getPtrTy(), B.getPtrTy()),
      {Buffer, Invocation});
  SwitchInst *Choice =
      B.CreateSwitch(Label, BasicBlock::Create(F.getContext(), "", &F));
  B.SetInsertPoint(Choice->getDefaultDest());

  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && isSetjmp(Call->getCalledOperand()))
      Calls.push_back(Call);
  bool HasDynamicAlloca = hasDynamicAlloca(F);
  SmallVector<BasicBlock *> Resumes, Exposed;
  for (CallInst *Call : reverse(Calls))
    Resumes.push_back(
        lowerSetjmp(*Call, *Choice, Invocation, Result, HasDynamicAlloca));

  // Before any `setjmp` has run, no jump can be for this invocation.
  df_iterator_default_set<BasicBlock *> Seen;
  for (BasicBlock *Resume : Resumes)
    for (BasicBlock *BB : depth_first_ext(Resume, Seen))
      Exposed.push_back(BB);
  return Exposed;
}

SmallVector<CallInst *> StackVM::callsThatMayJump(ArrayRef<BasicBlock *> Code) {
  auto MayJump = [](const CallInst &Call) {
    // What a cleanup rethrows has already passed the pads for longjmp.
    if (std::optional<Marker> Kind = markerOf(Call))
      return Kind == Marker::Throw && tagOf(Call) == Tag::Longjmp;
    return mayUnwind(Call) && !Call.isMustTailCall();
  };
  SmallVector<CallInst *> Calls;
  for (BasicBlock *BB : reverse(Code))
    for (Instruction &I : reverse(*BB))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && MayJump(*Call))
        Calls.push_back(Call);
  return Calls;
}

static bool isBypassed(const Instruction &I, const DominatorTree &Dominators) {
  // A call that a jump leaves assigns nothing, and in a loop the result of its
  // last round may still be wanted. So it defines that only where it returns.
  const BasicBlock *BB = I.getParent();
  bool MayBeLeft =
      !I.isTerminator() && markerOf(*I.getNextNode()) == Marker::Unwinds;
  return any_of(I.uses(), [&](const Use &U) {
    return MayBeLeft
               ? !Dominators.dominates(
                     BasicBlockEdge(BB, BB->getTerminator()->getSuccessor(1)),
                     U)
               : !Dominators.dominates(&I, U);
  });
}

SmallVector<Instruction *> StackVM::findBypassed(Function &F) {
  EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
  DominatorTree Dominators(F);
  SmallVector<Instruction *> Bypassed;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // Nor can lifetimes be followed through a jump, so no slot is shared.
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
    else if (isBypassed(I, Dominators))
      Bypassed.push_back(&I);
  }
  return Bypassed;
}
