/// \file
/// Lets the wide multiplications of a module share one function.
///
/// The high word of a product takes four multiplications and some 70 bytes. The
/// runtime's `__multi3` is no way out: it does six, and returns through memory.
/// So the module gets a function for the high word alone, which the Legalizer
/// calls wherever the attribute says so.
///
/// Expects legalized scalars, whose expansions may add products. Changes no
/// instruction: it only leaves that function, and the attribute on its callers.

#include "IR/Features.h"
#include "IR/IR.h"
#include "Markers/Markers.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

/// With fewer callers, the function is larger than what it saves.
constexpr unsigned MinSharedProducts = 3;

/// A loop around no more than these is taken for a hot one, and makes no calls.
/// The optimiser unrolls a small loop four times, and keeps one for the rest.
constexpr unsigned MaxProductsInHotLoop = 5;

static bool isWideProduct(const Instruction &I) {
  if (const auto *Checked = dyn_cast<WithOverflowInst>(&I))
    return Checked->getBinaryOp() == Instruction::Mul &&
           Checked->getLHS()->getType()->getScalarSizeInBits() > 32;
  return I.getOpcode() == Instruction::Mul &&
         I.getType()->getScalarSizeInBits() > 64;
}

static bool multipliesInLoop(Function &F) {
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (const BasicBlock *Block : *Component)
        if (any_of(*Block, isWideProduct))
          return true;
  return false;
}

static void defineHighProduct(Module &M) {
  IRBuilder<> B(M.getContext());
  Type *Word = B.getInt64Ty(), *Wide = B.getInt128Ty();
  Function *F =
      Function::Create(FunctionType::get(Word, {Word, Word}, false),
                       Function::InternalLinkage, HighProductFunction, M);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
  Value *Left = B.CreateZExt(F->getArg(0), Wide);
  Value *Product = B.CreateMul(Left, B.CreateZExt(F->getArg(1), Wide));
  B.CreateRet(B.CreateTrunc(B.CreateLShr(Product, 64), Word));
}

void StackVM::shareHighProducts(Module &M, TargetMachine &TM) {
  if (StackVMSubtarget::of(M, TM).hasWideArithmetic() ||
      M.getNamedValue(HighProductFunction))
    return;
  SmallVector<Function *, 8> Callers;
  unsigned NumCalls = 0;
  for (Function &F : M) {
    unsigned Count = count_if(instructions(F), isWideProduct);
    if (Count == 0 || F.hasOptNone() ||
        (Count <= MaxProductsInHotLoop && !F.hasOptSize() &&
         multipliesInLoop(F)))
      continue;
    Callers.push_back(&F);
    NumCalls += Count;
  }
  if (NumCalls < MinSharedProducts)
    return;
  defineHighProduct(M);
  inheritFeatures(M);
  for (Function *F : Callers)
    F->addFnAttr(HighProductAttribute);
}
