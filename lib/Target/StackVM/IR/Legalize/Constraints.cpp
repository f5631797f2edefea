/// \file
/// Replaces the constrained floating-point intrinsics by plain operations: the
/// machine rounds to nearest, and has no exception flags.
///
/// Expects no `invoke`. Leaves none of those intrinsics, so that the other
/// legalizing passes know one form of each operation.

#include "IR/IR.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

static Value *withoutConstraints(ConstrainedFPIntrinsic &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 3> Operands(Call.args());
  Operands.truncate(Call.getNonMetadataArgCount());
  auto Build = [&](unsigned Opcode) {
    if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Call))
      return B.CreateFCmp(Compare->getPredicate(), Operands[0], Operands[1]);
    if (Instruction::isCast(Opcode))
      return B.CreateCast(static_cast<Instruction::CastOps>(Opcode),
                          Operands[0], Call.getType());
    return B.CreateNAryOp(Opcode, Operands);
  };
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(Name, NumOperands, Rounds, Constrained)                    \
  case Intrinsic::Constrained:                                                 \
    return Build(Instruction::Name);
#define FUNCTION(Name, NumOperands, Rounds, Constrained)                       \
  case Intrinsic::Constrained:                                                 \
    return B.CreateIntrinsic(Call.getType(), Intrinsic::Name, Operands);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("the table has every constrained intrinsic");
  }
}

void StackVM::removeConstraints(Module &M, TargetMachine &) {
  for (Function &F : M)
    if (F.isIntrinsic() &&
        Intrinsic::isConstrainedFPIntrinsic(F.getIntrinsicID()))
      for (User *U : make_early_inc_range(F.users())) {
        auto &Call = cast<ConstrainedFPIntrinsic>(*U);
        Call.replaceAllUsesWith(withoutConstraints(Call));
        Call.eraseFromParent();
      }
}
