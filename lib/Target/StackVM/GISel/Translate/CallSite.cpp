/// \file
/// The caller's side of CallLowering: passes the arguments as ABI/Signature.h
/// says, decides whether a call can be a tail call, and takes the results.

#include "GISel/Generic.h"
#include "GISel/Translate/CallLowering.h"
#include "GISel/Translate/VectorParts.h"
#include "Markers/Markers.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

using CallInfo = CallLowering::CallLoweringInfo;
using ArgInfo = CallLowering::ArgInfo;

static FunctionType *typeOfCall(const CallInfo &Info) {
  if (Info.CB)
    return Info.CB->getFunctionType();
  SmallVector<Type *, 4> Params;
  for (const ArgInfo &Arg : Info.OrigArgs)
    Params.push_back(Arg.Ty);
  return FunctionType::get(Info.OrigRet.Ty, Params, /*isVarArg=*/false);
}

/// Returns the callee, as the module's own symbol if it has one.
static MachineOperand calleeOf(const CallInfo &Info, const Module &M) {
  if (Info.Callee.isSymbol())
    if (const GlobalValue *Known = M.getNamedValue(Info.Callee.getSymbolName()))
      return MachineOperand::CreateGA(Known, 0);
  return Info.Callee;
}

namespace {

/// Builds one call.
class CallSite {
public:
  CallSite(MachineIRBuilder &B, CallInfo &Info, const StackVMSubtarget &ST)
      : B(B), MF(B.getMF()), Caller(MF.getFunction()), DL(MF.getDataLayout()),
        ST(ST), Info(Info), Type(typeOfCall(Info)),
        Attributes(Info.CB ? Info.CB->getAttributes() : AttributeList()),
        Callee(calleeOf(Info, *Caller.getParent())),
        Target(Callee.isGlobal() ? functionBehind(Callee.getGlobal())
                                 : nullptr),
        Sig(Type, Info.CallConv, Attributes, resultPlace(), DL, ST) {}

  void build();

private:
  ResultPlace resultPlace() const;
  bool isCalleeOfThisType() const;
  Extension extensionFor(unsigned Argument) const;
  const char *obstacleToTailCall() const;
  Register createTemporary(uint64_t Size, Align Alignment);
  void copyMemory(Register To, Register From, uint64_t Size, Align Alignment);
  void copyByValArguments();
  Register passInBuffer(ArrayRef<Part> Parts);
  SmallVector<Register, 8> buildArguments();

  MachineIRBuilder &B;
  MachineFunction &MF;
  const Function &Caller;
  const DataLayout &DL;
  const StackVMSubtarget &ST;
  CallInfo &Info;
  FunctionType *Type;
  AttributeList Attributes;
  MachineOperand Callee;
  /// The function that Callee names, if any.
  const Function *Target;
  Signature Sig;
  bool IsTail = false;
  /// The stack objects that live for this call only.
  SmallVector<int, 2> Temporaries;
};

} // namespace

ResultPlace CallSite::resultPlace() const {
  return Info.CB || Target ? resultPlaceOf(Target, ST) : libcallResultPlace(ST);
}

/// Whether an engine would take a direct call. Comparing the IR types first is
/// only quicker than building the callee's signature.
bool CallSite::isCalleeOfThisType() const {
  if (!Target)
    return false;
  return (Target->getFunctionType() == Type && !Sig.SwiftPadding &&
          Target->getCallingConv() == Info.CallConv &&
          Info.CallConv != CallingConv::Swift) ||
         Sig.matches(Signature(*Target, ST));
}

/// Returns why a call in tail position cannot replace its caller, or null.
const char *CallSite::obstacleToTailCall() const {
  if (!ST.hasTailCall())
    return "the tail-call feature; add -mattr=+tail-call";
  llvm::Type *Own = Caller.getReturnType(), *Other = Type->getReturnType();
  if (Signature(Caller, ST).Results != Sig.Results ||
      leavesOf(Own, DL) != leavesOf(Other, DL) ||
      (Sig.HasResultPointer &&
       layOutLeaves(Own, DL) != layOutLeaves(Other, DL)))
    return "a callee that returns its results as the caller does; call it "
           "through a function that does";
  if (Info.OrigArgs.size() != Type->getNumParams())
    return "a call that adds no variadic arguments; make them parameters";
  // A buffer of arguments has to be the one that the caller was given.
  if (Sig.HasOverflowPointer &&
      (Caller.getFunctionType() != Type ||
       Signature(Caller, ST).NumDirectParts != Sig.NumDirectParts))
    return "the caller's own parameters when there are over 1000; pass fewer";

  // The frame is gone when the callee runs.
  for (auto [I, Arg] : enumerate(Info.CB->args())) {
    if (Info.CB->isByValArgument(I)) {
      if (!Info.IsMustTailCall || Sig.HasOverflowPointer ||
          I >= Caller.arg_size() ||
          Caller.getParamByValType(I) != Info.CB->getParamByValType(I))
        return "each byval argument to match a byval parameter of the caller, "
               "of at most 1000; pass a pointer";
    } else if (!Info.IsMustTailCall && Arg->getType()->isPointerTy() &&
               isa<AllocaInst>(getUnderlyingObject(Arg))) {
      return "no pointer into the caller's frame";
    }
  }
  return nullptr;
}

Register CallSite::createTemporary(uint64_t Size, Align Alignment) {
  int Object = MF.getFrameInfo().CreateStackObject(std::max<uint64_t>(Size, 1),
                                                   Alignment, false);
  Temporaries.push_back(Object);
  B.buildInstr(LIFETIME_START).addFrameIndex(Object);
  return B.buildFrameIndex(ST.pointerType(), Object).getReg(0);
}

void CallSite::copyMemory(Register To, Register From, uint64_t Size,
                          Align Alignment) {
  auto Access = [&](MachineMemOperand::Flags Kind) {
    return MF.getMachineMemOperand(MachinePointerInfo(), Kind,
                                   LocationSize::precise(Size), Alignment);
  };
  B.buildMemCpy(
      To, From, B.buildConstant(ST.addressType(), static_cast<int64_t>(Size)),
      *Access(MachineMemOperand::MOStore), *Access(MachineMemOperand::MOLoad));
}

/// Replaces each `byval` pointer with that of a copy.
void CallSite::copyByValArguments() {
  auto SizeOf = [](const ArgInfo &Arg) {
    return Arg.Flags.empty() || !Arg.Flags[0].isByVal()
               ? 0
               : Arg.Flags[0].getByValSize();
  };
  for (ArgInfo &Arg : Info.OrigArgs)
    if (uint64_t Size = SizeOf(Arg)) {
      Align Alignment = Arg.Flags[0].getNonZeroMemAlign();
      Register Copy = createTemporary(Size, Alignment);
      copyMemory(Copy, Arg.Regs[0], Size, Alignment);
      Arg.Regs[0] = Copy;
    }
  if (!IsTail)
    return;

  // Only now that all are read may the caller's own copies be overwritten.
  unsigned Index = Sig.HasResultPointer;
  for (auto [Arg, Own] : zip(Info.OrigArgs, Caller.args())) {
    if (uint64_t Size = SizeOf(Arg)) {
      copyMemory(parameter(MF, Index), Arg.Regs[0], Size, Align(1));
      Arg.Regs[0] = parameter(MF, Index);
    }
    for (llvm::Type *Leaf : leavesOf(Own.getType(), DL))
      Index += partsOf(Leaf, ST).Count;
  }
}

/// Stores \p Parts in memory, and returns its address. A tail call has no frame
/// to put them in, so it overwrites the buffer that the caller was given.
Register CallSite::passInBuffer(ArrayRef<Part> Parts) {
  if (Parts.empty())
    return B.buildConstant(ST.pointerType(), 0).getReg(0);
  SmallVector<uint64_t, 8> Offsets = layOutBuffer(Parts, *B.getMRI());
  // `va_arg` aligns addresses, not offsets.
  Align Alignment(16);
  for (const Part &P : Parts)
    Alignment = std::max(Alignment, P.Alignment);
  Register Buffer =
      IsTail ? parameter(MF, Sig.HasResultPointer + Sig.NumDirectParts)
             : createTemporary(Offsets.back(), Alignment);
  accessAll(B, Access::Store, map_to_vector(Parts, std::mem_fn(&Part::Reg)),
            Offsets, Buffer, Align(16));
  return Buffer;
}

/// A callee relies on its own attribute, even if the call lacks it.
Extension CallSite::extensionFor(unsigned Argument) const {
  AttributeSet Own = Attributes.getParamAttrs(Argument);
  bool CallSays =
      Own.hasAttribute(Attribute::SExt) || Own.hasAttribute(Attribute::ZExt);
  return extensionOf(CallSays || !Target
                         ? Own
                         : Target->getAttributes().getParamAttrs(Argument));
}

SmallVector<Register, 8> CallSite::buildArguments() {
  copyByValArguments();
  SmallVector<Part, 8> Fixed, Variadic;
  for (auto [I, Arg] : enumerate(Info.OrigArgs))
    splitIntoParts(B, Arg.Ty, Arg.Regs, extensionFor(I),
                   I < Type->getNumParams() ? Fixed : Variadic);

  SmallVector<Register, 8> Arguments;
  if (llvm::Type *Result = Type->getReturnType(); Sig.HasResultPointer)
    Arguments.push_back(IsTail ? parameter(MF, 0)
                               : createTemporary(DL.getTypeAllocSize(Result),
                                                 DL.getABITypeAlign(Result)));
  for (const Part &P : ArrayRef(Fixed).take_front(Sig.NumDirectParts))
    Arguments.push_back(P.Reg);
  if (Sig.HasOverflowPointer)
    Arguments.push_back(
        passInBuffer(ArrayRef(Fixed).drop_front(Sig.NumDirectParts)));
  for (unsigned I = 0; I != Sig.SwiftPadding; ++I)
    Arguments.push_back(B.buildConstant(ST.pointerType(), 0).getReg(0));
  if (Type->isVarArg())
    Arguments.push_back(Info.IsMustTailCall && Caller.isVarArg()
                            ? variadicArguments(MF)
                            : passInBuffer(Variadic));
  return Arguments;
}

void CallSite::build() {
  checkConvention(Caller, Info.CallConv);
  Info.IsMustTailCall = Info.CB && mustBeTailCall(*Info.CB);
  if (Info.CB && (Info.IsMustTailCall || Info.IsTailCall)) {
    const char *Obstacle = obstacleToTailCall();
    if (Obstacle && Info.IsMustTailCall)
      reportError(Caller, Twine("musttail needs ") + Obstacle);
    Info.LoweredTailCall = IsTail = !Obstacle;
  }

  // A direct call of the wrong type would not validate. An indirect one traps,
  // and only if it runs.
  if (Callee.isGlobal() && !isCalleeOfThisType())
    Callee = MachineOperand::CreateReg(
        B.buildGlobalValue(ST.pointerType(), Callee.getGlobal()).getReg(0),
        /*isDef=*/false);
  SmallVector<Register, 8> Arguments = buildArguments();

  auto Call = B.buildInstr(IsTail ? G_STACKVM_TAIL_CALL : G_STACKVM_CALL);
  if (!IsTail) {
    llvm::Type *Result = Type->getReturnType();
    SmallVector<Part, 2> Parts;
    if (Sig.HasResultPointer)
      accessResult(B, Access::Load, Result, Info.OrigRet.Regs,
                   Arguments.front());
    else
      joinFromParts(B, Result, Info.OrigRet.Regs,
                    extensionOf(Attributes.getRetAttrs()), Parts);
    for (const Part &P : Parts)
      Call.addDef(P.Reg);
    for (int Object : Temporaries)
      B.buildInstr(LIFETIME_END).addFrameIndex(Object);
  }
  Call.add(Callee);
  // Emscripten's imports take their callee even before the result pointer.
  if (Info.CallConv == CallingConv::WASM_EmscriptenInvoke &&
      Sig.HasResultPointer && Arguments.size() > 1)
    std::swap(Arguments[0], Arguments[1]);
  for (Register Argument : Arguments)
    Call.addUse(Argument);
  Call.add(
      spellTypes(MF, IsTail ? ArrayRef<ValType>() : Sig.Results, Sig.Params));
}

bool StackVMCallLowering::lowerCall(MachineIRBuilder &B,
                                    CallLoweringInfo &Info) const {
  if (!lowerExceptionMarker(B, Info) && !lowerVectorOp(B, Info))
    CallSite(B, Info, ST).build();
  return true;
}
