/// \file
/// Puts channels between callers and callees. A pointer's fields are copied in
/// and out on both sides, which is right whether or not the caller's object
/// leaves memory:
///
///   caller                            callee
///   inlet(load %temporary)     ->     store outlet, %result
///   call @f(ptr poison)               ...
///   store outlet, %temporary   <-     inlet(load %result)

#include "IR/Optimize/MultiValue/Boundary.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

Value *GlueBuilder::address(Value *Pointer, unsigned Offset) {
  if (!Offset)
    return Pointer;
  Type *Index = BB->getDataLayout().getIndexType(Pointer->getType());
  return CreatePtrAdd(Pointer, ConstantInt::get(Index, Offset), "",
                      GEPNoWrapFlags::all());
}

Value *GlueBuilder::load(Value *Pointer, Align Alignment, const Field &F) {
  Value *Address = address(Pointer, F.Offset);
  if (auto *Known = dyn_cast<Constant>(Address))
    if (Constant *Loaded =
            ConstantFoldLoadFromConstPtr(Known, F.Ty, BB->getDataLayout()))
      return Loaded;
  return CreateAlignedLoad(F.Ty, Address, commonAlignment(Alignment, F.Offset));
}

void GlueBuilder::store(Value *V, Value *Pointer, Align Alignment,
                        const Field &F) {
  CreateAlignedStore(V, address(Pointer, F.Offset),
                     commonAlignment(Alignment, F.Offset));
}

/// The members of an aggregate, or else the type itself.
static SmallVector<Type *, 4> membersOf(Type *T) {
  if (T->isStructTy())
    return SmallVector<Type *, 4>(T->subtypes());
  if (T->isArrayTy())
    return SmallVector<Type *, 4>(T->getArrayNumElements(),
                                  T->getArrayElementType());
  return {T};
}

/// Whether \p F is padding in a result that a function returns by the C ABI,
/// and has \p O fill in. That function's callers expect nothing of it.
static bool isResultPadding(const Value *Actual, const Object &O,
                            const Field &F) {
  const auto *Param = dyn_cast<Argument>(Actual);
  return Param && !Param->getParent()->hasLocalLinkage() &&
         O.Is == Object::Result && O.Declared &&
         !(F.bytes() & (O.Declared | O.Read)) && Param->hasStructRetAttr() &&
         Param->getParamStructRetType() ==
             O.parameter().getParamStructRetType() &&
         Param->hasAttribute(Attribute::DeadOnUnwind);
}

namespace {

class Opener {
public:
  Opener(const Plan &P, Boundaries &All) : P(P), All(All), B(All.Builder) {}

  void joinTailCalls(const Candidates &Functions);
  void open(Function &F, const Candidate &C);

private:
  /// The results that a family of functions shares.
  struct Results {
    Channels List;
    /// Where they were, if behind a pointer.
    Fields Parts;
  };

  Channel *addChannel(Type *T, bool MayBeConstant);
  void addInlet(Channel &C, Value *At, Value *V);
  Value *addOutlet(Channel &C, Value *At);
  void moveAfter(CallBase &Call);
  SmallVector<ReturnInst *, 2> ownReturns(Function &F) const;
  Results &resultsOf(Function &F);
  Channels openInput(const Object &O);
  Channels openOutput(const Object &O);
  Channels openReturnValue(Function &F, const Candidate &Facts);

  const Plan &P;
  Boundaries &All;
  GlueBuilder &B;
  EquivalenceClasses<Function *> Families;
  DenseMap<Function *, Results> ResultsOfLeader;
  SmallPtrSet<ReturnInst *, 8> AfterTailCall;
};

} // namespace

void Opener::joinTailCalls(const Candidates &Functions) {
  SmallPtrSet<CallBase *, 8> PassesPointer;
  for (const std::unique_ptr<Handover> &H : P.Handovers)
    if (H->IsTail && H->From->leavesMemory())
      PassesPointer.insert(H->Call);
  for (const auto &[F, C] : Functions)
    for (auto [Call, Return] : C.TailCalls)
      if (C.ReturnsOnStack || PassesPointer.contains(Call)) {
        Families.unionSets(F, Call->getCalledFunction());
        All.TailReturns[Call] = Return;
        AfterTailCall.insert(Return);
      }
}

Channel *Opener::addChannel(Type *T, bool MayBeConstant) {
  return &All.AllChannels.emplace_back(Channel{T, MayBeConstant});
}

// The ends go around the builder, since they are not glue.
void Opener::addInlet(Channel &C, Value *At, Value *V) {
  C.Inlets[At] = new FreezeInst(V, "", B.GetInsertPoint());
}

Value *Opener::addOutlet(Channel &C, Value *At) {
  return C.Outlets[At] =
             new FreezeInst(PoisonValue::get(C.Ty), "", B.GetInsertPoint());
}

/// Builds where only a return from \p Call leads.
void Opener::moveAfter(CallBase &Call) {
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    if (Invoke->getNormalDest()->getSinglePredecessor())
      FoldSingleEntryPHINodes(Invoke->getNormalDest());
    else
      SplitCriticalEdge(Invoke, 0);
  }
  B.SetInsertPoint(*Call.getInsertionPointAfterDef());
  B.SetCurrentDebugLocation(Call.getDebugLoc());
}

SmallVector<ReturnInst *, 2> Opener::ownReturns(Function &F) const {
  SmallVector<ReturnInst *, 2> Returns;
  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
        Return && !AfterTailCall.contains(Return))
      Returns.push_back(Return);
  return Returns;
}

Opener::Results &Opener::resultsOf(Function &F) {
  return ResultsOfLeader[Families.getOrInsertLeaderValue(&F)];
}

Channels Opener::openInput(const Object &O) {
  Channels List;
  Fields Parts = O.divide(O.input());
  B.SetInsertPointPastAllocas(O.Home);
  B.SetCurrentDebugLocation(DebugLoc());
  for (const Field &F : Parts) {
    List.push_back(addChannel(F.Ty, O.Is == Object::Result));
    B.store(addOutlet(*List.back(), O.Home), O.Pointer, Align(1), F);
  }

  unsigned Position = O.parameter().getArgNo();
  for (const Handover *H : O.Received) {
    B.SetInsertPoint(H->Call);
    Value *Actual = H->Call->getArgOperand(Position);
    Align Alignment = H->Call->getParamAlign(Position).valueOrOne();
    for (auto [F, C] : zip(Parts, List))
      addInlet(*C, H->Call,
               isResultPadding(Actual, O, F) ? UndefValue::get(F.Ty)
                                             : B.load(Actual, Alignment, F));
  }
  return List;
}

Channels Opener::openOutput(const Object &O) {
  auto &[List, Parts] = resultsOf(*O.Home);
  if (List.empty()) {
    Parts = O.divide(O.output());
    for (const Field &F : Parts)
      List.push_back(addChannel(F.Ty, !(F.bytes() & O.Declared)));
  }
  for (ReturnInst *Return : ownReturns(*O.Home)) {
    B.SetInsertPoint(Return);
    for (auto [F, C] : zip(Parts, List))
      addInlet(*C, Return, B.load(O.Pointer, Align(1), F));
  }

  unsigned Position = O.parameter().getArgNo();
  for (const Handover *H : O.Received) {
    if (All.TailReturns.contains(H->Call))
      continue;
    moveAfter(*H->Call);
    for (auto [F, C] : zip(Parts, List))
      B.store(addOutlet(*C, H->Call), H->Call->getArgOperand(Position),
              H->Call->getParamAlign(Position).valueOrOne(), F);
  }
  return List;
}

Channels Opener::openReturnValue(Function &F, const Candidate &Facts) {
  Type *T = F.getReturnType();
  Channels &List = resultsOf(F).List;
  if (List.empty())
    for (Type *Member : membersOf(T))
      List.push_back(addChannel(Member, false));
  for (ReturnInst *Return : ownReturns(F)) {
    B.SetInsertPoint(Return);
    Value *Whole = Return->getReturnValue();
    for (auto [I, C] : enumerate(List))
      addInlet(*C, Return,
               T->isAggregateType() ? B.CreateExtractValue(Whole, I) : Whole);
    B.Glue.emplace_back(Whole);
    Return->setOperand(0, PoisonValue::get(T));
  }

  for (CallBase *Call : Facts.Calls) {
    if (All.TailReturns.contains(Call))
      continue;
    moveAfter(*Call);
    Value *Whole = PoisonValue::get(T);
    for (auto [I, C] : enumerate(List)) {
      Value *Member = addOutlet(*C, Call);
      Whole =
          T->isAggregateType() ? B.CreateInsertValue(Whole, Member, I) : Member;
    }
    for (User *U : Call->users())
      if (isa<ExtractValueInst>(U))
        B.Glue.emplace_back(U);
    Call->replaceAllUsesWith(Whole);
  }
  return List;
}

void Opener::open(Function &F, const Candidate &C) {
  Boundary New = {&F, &C};
  if (C.ReturnsOnStack)
    New.Results = openReturnValue(F, C);
  for (Argument &Param : F.args()) {
    const Object *O = P.find(&Param);
    if (!O || !O->leavesMemory())
      continue;
    New.Parameters[Param.getArgNo()] = openInput(*O);
    if (O->Is == Object::Result)
      New.Results = openOutput(*O);
    for (CallBase *Call : C.Calls) {
      Use &Actual = Call->getArgOperandUse(Param.getArgNo());
      B.Glue.emplace_back(Actual);
      Actual = PoisonValue::get(Param.getType());
    }
  }
  if (New.Results)
    New.Returns = ownReturns(F);
  if (New.Results || !New.Parameters.empty())
    All.Functions.push_back(std::move(New));
}

void MultiValue::openBoundaries(const Candidates &Functions, const Plan &P,
                                Boundaries &All) {
  Opener O(P, All);
  O.joinTailCalls(Functions);
  for (const auto &[F, C] : Functions)
    O.open(*F, C);
}
