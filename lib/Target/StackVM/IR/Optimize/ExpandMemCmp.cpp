/// \file
/// Compares a few bytes for equality with loads, which the machine can do at
/// any alignment, rather than with a call.
///
/// Expects an admitted module. Leaves a call alone if its size is unknown or
/// large, if its sign is used, or if its function is optimised for size.
///
///   %c = call @memcmp(%a, %b, 6)         %x = xor (load %a), (load %b)
///   %same = icmp eq %c, 0          =>    %y = xor (load %a+2), (load %b+2)
///                                        %same = icmp eq (or %x, %y), 0

#include "IR/IR.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

/// Two words, which may overlap, cover this many bytes.
constexpr uint64_t MaxBytes = 16;

static void expand(CallInst &Call, uint64_t Size) {
  IRBuilder<> B(&Call);
  uint64_t Bytes = std::min<uint64_t>(bit_floor(Size), 8);
  Type *Word = B.getIntNTy(8 * Bytes);
  auto Load = [&](unsigned Argument, uint64_t Offset) -> Value * {
    Value *Address = B.CreateConstInBoundsGEP1_64(
        B.getInt8Ty(), Call.getArgOperand(Argument), Offset);
    if (auto *Known = dyn_cast<Constant>(Address))
      if (Constant *Text =
              ConstantFoldLoadFromConstPtr(Known, Word, Call.getDataLayout()))
        return Text;
    return B.CreateAlignedLoad(Word, Address, Align(1));
  };
  auto DiffersAt = [&](uint64_t Offset) {
    Value *First = Load(0, Offset);
    return B.CreateXor(First, Load(1, Offset));
  };
  Value *Difference = DiffersAt(0);
  if (Bytes != Size)
    Difference = B.CreateOr(Difference, DiffersAt(Size - Bytes));
  Call.replaceAllUsesWith(
      B.CreateZExt(B.CreateIsNotNull(Difference), Call.getType()));
  Call.eraseFromParent();
}

void StackVM::expandMemCmp(Module &M, TargetMachine &) {
  for (StringRef Name : {"memcmp", "bcmp"}) {
    Function *Callee = M.getFunction(Name);
    if (!Callee || !Callee->isDeclaration())
      continue;
    TargetLibraryInfoImpl Library(M.getTargetTriple());
    for (User *U : make_early_inc_range(Callee->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledFunction() != Callee ||
          Call->isMustTailCall())
        continue;
      const Function &F = *Call->getFunction();
      TargetLibraryInfo Builtins(Library, &F);
      LibFunc Kind;
      if (F.hasOptSize() || F.hasOptNone() ||
          !Builtins.getLibFunc(*Call, Kind) || !Builtins.has(Kind) ||
          !isOnlyUsedInZeroEqualityComparison(Call))
        continue;
      if (auto *Size = dyn_cast<ConstantInt>(Call->getArgOperand(2));
          Size && !Size->isZero() && Size->getValue().ule(MaxBytes))
        expand(*Call, Size->getZExtValue());
    }
  }
}
