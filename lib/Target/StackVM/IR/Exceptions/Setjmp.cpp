/// \file
/// Turns `setjmp` into a handler for the exception that `longjmp` throws.
///
///   r = setjmp(env)        __wasm_setjmp(env, 1, &invocation); r = 0
///   f()               =>   resume: try { f() } catch longjmp (env, value) {
///                            if (__wasm_setjmp_test(env, &invocation) == 1)
///                              { r = value; goto resume; }
///                            __wasm_longjmp(env, value)
///                          }
///
/// This handler comes before the function's own cleanups: an object that was
/// alive at the `setjmp` still is after the jump.

#include "ABI/Variables.h"
#include "IR/Exceptions/Exceptions.h"
#include "Support/Diagnostics.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::lowerSetjmps(Function &F, EHEncoding Encoding) {
  IRBuilder<> B(F.getContext());
  BasicBlock *Handler = startSharedBlock(B, F);
  PHINode *Payload = B.CreatePHI(B.getPtrTy(), 1);
  Value *Buffer = B.CreateLoad(B.getPtrTy(), Payload);
  Value *Result = B.CreateLoad(
      B.getInt32Ty(), B.CreateConstInBoundsGEP1_32(B.getPtrTy(), Payload, 1));
  SmallVector<BasicBlock *> Exposed = buildResumes(B, Buffer, Result);
  B.CreateCall(declareLongjmp(*F.getParent(), WasmLongjmpName),
               {Buffer, Result});
  B.CreateUnreachable();

  // A pad passes other tags on to one place, so there is one for each of the
  // function's own pads, and one for none.
  DenseMap<BasicBlock *, BasicBlock *> Pads;
  for (CallInst *Call : callsThatMayJump(Exposed)) {
    BasicBlock *&Pad = Pads[innermostPadOf(*Call)];
    if (!Pad) {
      Pad = startSharedBlock(B, F);
      Payload->addIncoming(buildCatch(B, Tag::Longjmp, Encoding), Pad);
      B.CreateBr(Handler);
    }
    addUnwindEdge(*Call, *Pad);
  }

  for (Instruction *I : findBypassed(F)) {
    // A cleanup's exception is a reference too, and memory cannot hold one.
    if (I->getType()->isPointerTy() ? isReference(I->getType())
                                    : markerOf(*I).has_value())
      return refuseBody(
          F, "a reference, or the exception in a cleanup, is live "
             "across setjmp; move setjmp into a function of its own");
    DemoteRegToStack(*I);
  }
}
