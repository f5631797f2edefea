/// \file
/// Brings vector IR to the types that the machine has: scalars, and with
/// `simd128` vectors of 128 bits.
///
/// Expects what stackvm-legalize-values leaves, in which no constant hides a
/// vector. Leaves other vectors only where they cross a call, as Carriers.cpp
/// describes.
///
///   %s = add <6 x i32> %a, %b       =>    %s0 = add <4 x i32> %a0, %b0
///                                         %s1 = add <4 x i32> %a1, %b1
///
/// Each instruction is first offered to the rewrites of Rewrites.h, and then
/// split by Splitter.h.

#include "IR/IR.h"
#include "IR/Legalize/Legalize.h"
#include "IR/Legalize/Vectors/Splitter.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// admitModule() has looked at each result, but not at constant operands.
static bool hasScalableVector(const Instruction &I) {
  return any_of(I.operand_values(),
                [](const Value *V) { return V->getType()->isScalableTy(); });
}

static void splitVectors(Function &F, const StackVMSubtarget &ST) {
  if (any_of(instructions(F), hasScalableVector))
    return refuseBody(F, NoScalableVectors);
  // In a block that cannot be reached, a use may come before its definition.
  EliminateUnreachableBlocks(F);

  VectorContext Context(F, ST);
  Splitter Split(Context);
  SmallVector<Instruction *, 32> Work;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      if (Split.usesVectors(I))
        Work.push_back(&I);

  Split.splitArguments();
  for (Instruction *I : Work) {
    if (isa<LoadInst, StoreInst>(I) && I->isAtomic())
      lowerAtomic(*I, ST);
    Split.lower(*I);
  }
  Split.finish();
}

void StackVM::legalizeVectors(Function &F, Survey &Found,
                              const StackVMSubtarget &ST) {
  if (!Found->HasVectors)
    return;
  splitVectors(F, ST);
  Found.invalidate();
  // The lanes of a vector of references have only now become references.
  if (Found->HasReferences) {
    lowerReferenceValues(F, ST);
    Found.invalidate();
  }
}
