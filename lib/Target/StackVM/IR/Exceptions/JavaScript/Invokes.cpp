/// \file
/// Sends an `invoke` through the import for its signature. The import's name
/// has a letter for the result and for each parameter, as the engine sees them:
///
///   %r = invoke i32 @f(double %x)        %r = call i32 @invoke_id(ptr @f, %x)
///       to label %next              =>   %threw = load ptr, ptr @__THREW__
///       unwind label %pad                br (%threw != null), %pad, %next
///
/// The call keeps its IR types, so CallLowering passes each value as the callee
/// expects it. What JavaScript cannot carry, such as a vector or several
/// results, goes round it: through memory, to a thunk that makes the call.

#include "ABI/Variables.h"
#include "IR/Exceptions/JavaScript/JavaScript.h"
#include "Support/Limits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::JavaScript;

static char letterFor(ValType Type) {
  static constexpr std::pair<ValType, char> Letters[] = {
      {ValType::I32, 'i'}, {ValType::I64, 'j'},       {ValType::F32, 'f'},
      {ValType::F64, 'd'}, {ValType::EXTERNREF, 'X'}, {ValType::FUNCREF, 'F'}};
  for (auto [Known, Letter] : Letters)
    if (Known == Type)
      return Letter;
  return 0;
}

static Signature signatureOf(const CallBase &Call, ResultPlace Place,
                             const StackVMSubtarget &ST) {
  return {Call.getFunctionType(), Call.getCallingConv(),
          Call.getAttributes(),   Place,
          Call.getDataLayout(),   ST};
}

static bool needsThunk(const CallInst &Call, const StackVMSubtarget &ST) {
  // Later passes mend a call of the wrong type, but only a direct one.
  const Function *Callee = functionBehind(Call.getCalledOperand());
  if ((Callee && Callee->getFunctionType() != Call.getFunctionType()) ||
      isReference(Call.getCalledOperand()->getType()) ||
      !isSupportedConvention(Call.getCallingConv()))
    return true;
  Signature Sig = signatureOf(Call,
                              ST.hasMultiValueABI() ? ResultPlace::Stack
                                                    : resultPlaceOf(Callee, ST),
                              ST);
  return Sig.Results.size() > 1 || Sig.Params.size() == MaxParams ||
         !all_of(concat<ValType>(Sig.Params, Sig.Results), letterFor);
}

/// Replaces \p Call with a call of a new function, which makes it. References
/// travel as they are, and all other values in one struct. Returns that call.
static CallInst &moveToThunk(CallInst &Call) {
  Function &Caller = *Call.getFunction();
  IRBuilder<> B(&Caller.getEntryBlock().front());
  B.SetCurrentDebugLocation(DebugLoc());
  SmallVector<Use *> Stored, Passed;
  for (Use &Operand : Call.operands())
    if (!isa<Constant>(Operand))
      (isReference(Operand->getType()) ? Passed : Stored).push_back(&Operand);
  auto TypeOf = [](const Use *U) { return U->get()->getType(); };
  auto Fields = map_to_vector(Stored, TypeOf);
  auto Params = map_to_vector(Passed, TypeOf);
  Type *Result = Call.getType();
  bool StoresResult = !Result->isVoidTy() && !isReference(Result);
  if (StoresResult)
    Fields.push_back(Result);
  Params.push_back(B.getPtrTy());
  auto *Layout = StructType::get(B.getContext(), Fields);
  Value *Frame = B.CreateAlloca(Layout);

  Function *Thunk = Function::Create(
      FunctionType::get(StoresResult ? B.getVoidTy() : Result, Params, false),
      Function::InternalLinkage, Caller.getName() + ".invoke",
      Caller.getParent());
  Thunk->setComdat(Caller.getComdat());
  IRBuilder<> Inside(BasicBlock::Create(B.getContext(), "", Thunk));
  Value *SameFrame = Thunk->getArg(Passed.size());

  B.SetInsertPoint(&Call);
  B.CreateLifetimeStart(Frame);
  for (auto [I, U] : enumerate(Stored)) {
    B.CreateStore(*U, B.CreateStructGEP(Layout, Frame, I));
    U->set(Inside.CreateLoad(Fields[I],
                             Inside.CreateStructGEP(Layout, SameFrame, I)));
  }
  SmallVector<Value *> Arguments;
  for (auto [U, Param] : zip(Passed, Thunk->args())) {
    Arguments.push_back(*U);
    U->set(&Param);
  }
  Arguments.push_back(Frame);
  CallInst *Outer = B.CreateCall(Thunk, Arguments);
  if (!Result->isVoidTy())
    Call.replaceAllUsesWith(
        StoresResult ? B.CreateLoad(Result, B.CreateStructGEP(Layout, Frame,
                                                              Stored.size()))
                     : cast<Value>(Outer));
  B.CreateLifetimeEnd(Frame);

  Call.removeFromParent();
  Inside.Insert(&Call)->setDebugLoc(DebugLoc());
  if (StoresResult)
    Inside.CreateStore(
        &Call, Inside.CreateStructGEP(Layout, SameFrame, Stored.size()));
  Inside.CreateRet(isReference(Result) ? &Call : nullptr);
  return *Outer;
}

/// Of \p Own and \p Callees, the attributes that say how a value travels.
static AttributeSet passingOf(LLVMContext &Context, AttributeSet Own,
                              AttributeSet Callees) {
  AttrBuilder Kept(Context);
  bool OwnExtends =
      Own.hasAttribute(Attribute::SExt) || Own.hasAttribute(Attribute::ZExt);
  for (Attribute::AttrKind Kind : {Attribute::SExt, Attribute::ZExt})
    if ((OwnExtends ? Own : Callees).hasAttribute(Kind))
      Kept.addAttribute(Kind);
  for (Attribute::AttrKind Kind :
       {Attribute::ByVal, Attribute::Alignment, Attribute::StackAlignment,
        Attribute::SwiftError})
    for (AttributeSet Set : {Callees, Own})
      if (Set.hasAttribute(Kind))
        Kept.addAttribute(Set.getAttribute(Kind));
  return AttributeSet::get(Context, Kept);
}

static void callThroughImport(CallInst &Call, const StackVMSubtarget &ST) {
  Signature Sig = signatureOf(Call, resultPlaceOf(nullptr, ST), ST);
  std::string Name = "invoke_";
  Name += Sig.Results.empty() ? 'v' : letterFor(Sig.Results.front());
  append_range(Name, map_range(Sig.Params, letterFor));

  IRBuilder<> B(&Call);
  const Function *Callee = functionBehind(Call.getCalledOperand());
  AttributeList Callees = Callee ? Callee->getAttributes() : AttributeList();
  SmallVector<Value *> Arguments{Call.getCalledOperand()};
  SmallVector<AttributeSet> Passing(1);
  for (auto [I, Argument] : enumerate(Call.args())) {
    Arguments.push_back(Argument);
    Passing.push_back(passingOf(B.getContext(), Call.getParamAttributes(I),
                                Callees.getParamAttrs(I)));
  }
  FunctionType *Old = Call.getFunctionType();
  unsigned NumFixed = 1 + Old->getNumParams();
  Arguments.insert(Arguments.begin() + NumFixed, Sig.SwiftPadding,
                   ConstantPointerNull::get(B.getPtrTy()));
  Passing.insert(Passing.begin() + NumFixed, Sig.SwiftPadding, AttributeSet());
  auto Params = map_to_vector(Arguments, std::mem_fn(&Value::getType));
  Params.truncate(NumFixed + Sig.SwiftPadding);

  SmallVector<OperandBundleDef, 1> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(
      declareImport(*Call.getModule(), Name,
                    FunctionType::get(Call.getType(), Params, Old->isVarArg())),
      Arguments, Bundles);
  New->setCallingConv(CallingConv::WASM_EmscriptenInvoke);
  New->setAttributes(AttributeList::get(
      B.getContext(), AttributeSet(),
      passingOf(B.getContext(), Call.getRetAttributes(), AttributeSet()),
      Passing));
  New->takeName(&Call);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

/// JavaScript that stops a jump by itself leaves `__THREW__` set. So the first
/// `invoke` on each path clears it, and the others find it as a test left it.
static void clearBeforeFirstInvokes(Function &F) {
  for (auto It = df_begin(&F); It != df_end(&F);) {
    auto *Invoke = dyn_cast<InvokeInst>(It->getTerminator());
    if (!Invoke) {
      ++It;
      continue;
    }
    IRBuilder<> B(Invoke);
    clearThrew(B);
    It.skipChildren();
  }
}

void JavaScript::lowerInvokes(Function &F, const StackVMSubtarget &ST) {
  clearBeforeFirstInvokes(F);
  for (BasicBlock &BB : F) {
    auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
    if (!Invoke)
      continue;
    IRBuilder<> B(Invoke);
    CallInst *Call = B.Insert(createCallMatchingInvoke(Invoke));
    B.CreateCondBr(B.CreateIsNotNull(loadThrew(B)), Invoke->getUnwindDest(),
                   Invoke->getNormalDest());
    Call->takeName(Invoke);
    Invoke->replaceAllUsesWith(Call);
    Invoke->eraseFromParent();
    callThroughImport(needsThunk(*Call, ST) ? moveToThunk(*Call) : *Call, ST);
  }
}
