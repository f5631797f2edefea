/// \file
/// The intrinsics that ask about, or act on, the machine itself. This one has
/// no caches to clear, no counters, no flags and one rounding mode, and it
/// keeps its call stack out of reach.

#include "IR/Legalize/Scalars/Scalars.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// The intrinsics whose names start with `llvm.` and then Prefix.
struct Refusal {
  StringLiteral Prefix, Advice;
};

} // namespace

constexpr StringLiteral
    HiddenStack = "a program cannot see its call stack; pass what the callee "
                  "needs as an argument",
    FixedCode = "a program cannot write code; call through a function pointer",
    NoRegisters = "there are no registers; use a variable, or llvm.stacksave",
    OtherUnwinding = "use setjmp or WebAssembly's exception handling",
    OtherMachine = "it belongs to another machine; compile the source for a "
                   "wasm triple",
    Unlowered = "a pass of the optimiser lowers it; run that first";

constexpr Refusal Refusals[] = {
    {"returnaddress", HiddenStack},
    {"addressofreturnaddress", HiddenStack},
    {"sponentry", HiddenStack},
    {"local", HiddenStack},
    {"gc", HiddenStack},
    {"experimental.gc.", HiddenStack},
    {"experimental.stackmap", HiddenStack},
    {"experimental.deoptimize", HiddenStack},
    {"experimental.guard", HiddenStack},
    {"swift.async.context.addr", HiddenStack},
    {"init.trampoline", FixedCode},
    {"adjust.trampoline", FixedCode},
    {"experimental.patchpoint", FixedCode},
    {"icall.branch.funnel", FixedCode},
    {"xray.", FixedCode},
    {"read_register", NoRegisters},
    {"read_volatile_register", NoRegisters},
    {"write_register", NoRegisters},
    {"eh.sjlj.", OtherUnwinding},
    {"eh.return.", OtherUnwinding},
    {"eh.dwarf.cfa", OtherUnwinding},
    {"eh.recoverfp", OtherUnwinding},
    {"seh.", OtherUnwinding},
    {"ptrauth.", OtherMachine},
    {"asan.", OtherMachine},
    {"hwasan.", OtherMachine},
    {"call.preallocated.", OtherMachine},
    {"experimental.convergence.", OtherMachine},
    {"reloc.none", OtherMachine},
    {"vscale", OtherMachine},
    {"coro.", Unlowered},
    {"instrprof.", Unlowered},
    {"type.", Unlowered},
    {"public.type.test", Unlowered},
};

static Error refuseIfMeaningless(const Function &Callee) {
  StringRef Name = Callee.getName().drop_front(strlen("llvm."));
  auto Refuse = [&](StringRef Advice) {
    return createStringError("WebAssembly has no " + Callee.getName() + ": " +
                             Advice);
  };
  if (Callee.isTargetIntrinsic())
    return Name.starts_with("wasm.") ? Error::success() : Refuse(OtherMachine);
  for (auto [Prefix, Advice] : Refusals)
    if (Name.starts_with(Prefix))
      return Refuse(Advice);
  return Error::success();
}

/// The stack pointer just after the prologue. Outer frames are out of reach.
static Value *frameAddress(IntrinsicInst &Call) {
  if (!cast<ConstantInt>(Call.getArgOperand(0))->isZero())
    return Constant::getNullValue(Call.getType());
  BasicBlock &Entry = Call.getFunction()->getEntryBlock();
  IRBuilder<> B(&Entry, Entry.begin());
  return B.CreatePointerBitCastOrAddrSpaceCast(B.CreateStackSave(),
                                               Call.getType());
}

/// A mode other than the machine's is refused, or traps if it is not constant.
static Error setRoundingMode(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *IsOther = B.CreateICmpNE(
      Call.getArgOperand(0),
      B.getInt32(static_cast<unsigned>(RoundingMode::NearestTiesToEven)));
  if (IsOther == B.getTrue())
    return createStringError("WebAssembly always rounds to nearest; remove the "
                             "call of llvm.set.rounding");
  if (IsOther != B.getFalse())
    SplitBlockAndInsertIfThen(IsOther, &Call, /*Unreachable=*/true);
  Call.eraseFromParent();
  return Error::success();
}

/// An object has only memory 0. The selector refuses a constant that names
/// another, and such a value traps.
static void checkMemoryIndex(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *Index = Call.getArgOperand(0);
  if (isa<ConstantInt>(Index))
    return;
  SplitBlockAndInsertIfThen(B.CreateIsNotNull(Index), &Call,
                            /*Unreachable=*/true);
  Call.setArgOperand(0, B.getInt32(0));
}

/// The lanes that one trip of a vector loop handles: all that are left, or all
/// that the vector has.
static Value *vectorLength(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *Left = Call.getArgOperand(0), *Lanes = Call.getArgOperand(1);
  Type *Wide =
      B.getIntNTy(std::max(Left->getType()->getIntegerBitWidth(), 32U));
  return B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::umin,
                                               B.CreateZExt(Left, Wide),
                                               B.CreateZExt(Lanes, Wide)),
                       Call.getType());
}

/// With one thread, any copy is atomic.
static void dropAtomicity(IRBuilderBase &B, AnyMemIntrinsic &Call) {
  if (auto *Copy = dyn_cast<AnyMemTransferInst>(&Call))
    B.CreateMemMove(Call.getRawDest(), Call.getDestAlign(),
                    Copy->getRawSource(), Copy->getSourceAlign(),
                    Call.getLength());
  else
    B.CreateMemSet(Call.getRawDest(), cast<AnyMemSetInst>(Call).getValue(),
                   Call.getLength(), Call.getDestAlign());
}

/// `memset.inline` promises not to call the library.
static void fillInline(IRBuilderBase &B, MemSetInst &Fill,
                       const StackVMSubtarget &ST) {
  if (ST.hasBulkMemoryOpt())
    B.CreateMemSet(Fill.getRawDest(), Fill.getValue(), Fill.getLength(),
                   Fill.getDestAlign(), Fill.isVolatile());
  else
    expandMemSetAsLoop(&Fill);
}

Expected<bool> StackVM::lowerEnvironment(IRBuilderBase &B, IntrinsicInst &Call,
                                         const StackVMSubtarget &ST) {
  Module &M = *Call.getModule();
  Type *T = Call.getType();
  Value *Result = nullptr;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::clear_cache:
  case Intrinsic::codeview_annotation:
  case Intrinsic::donothing:
  case Intrinsic::eh_unwind_init:
  case Intrinsic::fake_use:
  case Intrinsic::objc_clang_arc_noop_use:
  case Intrinsic::objc_clang_arc_use:
  case Intrinsic::pcmarker:
  case Intrinsic::pseudoprobe:
  case Intrinsic::reset_fpenv:
  case Intrinsic::reset_fpmode:
  case Intrinsic::set_fpenv:
  case Intrinsic::set_fpmode:
    break;
  case Intrinsic::get_dynamic_area_offset:
  case Intrinsic::get_fpenv:
  case Intrinsic::get_fpmode:
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    Result = Constant::getNullValue(T);
    break;
  case Intrinsic::experimental_widenable_condition:
    Result = B.getTrue();
    break;
  case Intrinsic::arithmetic_fence:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ssa_copy:
    Result = Call.getArgOperand(0);
    break;

  case Intrinsic::experimental_get_vector_length:
    if (!cast<ConstantInt>(Call.getArgOperand(2))->isZero())
      return createStringError(NoScalableVectors);
    Result = vectorLength(B, Call);
    break;
  case Intrinsic::get_rounding:
    Result = B.getInt32(static_cast<unsigned>(RoundingMode::NearestTiesToEven));
    break;
  case Intrinsic::set_rounding:
    if (Error Refused = setRoundingMode(B, Call))
      return Refused;
    return true;

  case Intrinsic::wasm_memory_size:
  case Intrinsic::wasm_memory_grow:
    checkMemoryIndex(B, Call);
    return true;

  case Intrinsic::frameaddress:
    Result = frameAddress(Call);
    break;
  case Intrinsic::stackaddress:
    Result = B.CreatePointerBitCastOrAddrSpaceCast(B.CreateStackSave(), T);
    break;
  case Intrinsic::stackguard:
    Result = B.CreateLoad(T, ST.getTargetLowering()->getIRStackGuard(B));
    break;

  case Intrinsic::memset_inline:
    fillInline(B, cast<MemSetInst>(Call), ST);
    break;
  case Intrinsic::memcpy_element_unordered_atomic:
  case Intrinsic::memmove_element_unordered_atomic:
  case Intrinsic::memset_element_unordered_atomic:
    if (ST.hasAtomics())
      return createStringError("WebAssembly has no " +
                               Call.getCalledFunction()->getName() +
                               "; use a loop of atomic accesses");
    dropAtomicity(B, cast<AnyMemIntrinsic>(Call));
    break;

  case Intrinsic::returnaddress:
    // Emscripten's library reads the engine's stack trace.
    if (M.getTargetTriple().isOSEmscripten()) {
      Result = B.CreateCall(
          M.getOrInsertFunction("emscripten_return_address", T, B.getInt32Ty()),
          Call.getArgOperand(0));
      break;
    }
    [[fallthrough]];
  default:
    if (Error Refused = refuseIfMeaningless(*Call.getCalledFunction()))
      return Refused;
    return false;
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
  return true;
}
