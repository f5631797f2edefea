/// \file
/// Turns objects into SSA values. Each is cut into pieces along its accesses,
/// and LLVM promotes a variable for each piece.
///
/// SROA would do, but it visits every variable of a caller, and leaves in
/// memory the bytes that are only ever copied.

#include "IR/Optimize/MultiValue/Boundary.h"
#include "IR/Promotion.h"
#include "Support/Diagnostics.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

/// Converts between two types of one size in memory.
static Value *reinterpret(GlueBuilder &B, Value *V, Type *To, unsigned Size) {
  if (V->getType() == To)
    return V;
  Type *Bits = B.getIntNTy(8 * Size);
  V = V->getType()->isIntegerTy() ? B.CreateZExt(V, Bits)
                                  : B.CreateBitOrPointerCast(V, Bits);
  return To->isIntegerTy() ? B.CreateTrunc(V, To)
                           : B.CreateBitOrPointerCast(V, To);
}

static void expand(MemIntrinsic &Bulk, Fields Parts, unsigned Start,
                   GlueBuilder &B) {
  B.SetInsertPoint(&Bulk);
  // All is read before any is written, since the ranges may overlap.
  SmallVector<Value *, 8> Values;
  for (Field &F : Parts) {
    F.Offset -= Start;
    if (auto *Copy = dyn_cast<MemTransferInst>(&Bulk)) {
      Values.push_back(
          B.load(Copy->getRawSource(), Copy->getSourceAlign().valueOrOne(), F));
    } else {
      auto *Byte = cast<ConstantInt>(cast<MemSetInst>(Bulk).getValue());
      Value *Bits = B.getInt(APInt::getSplat(8 * F.Size, Byte->getValue()));
      Values.push_back(reinterpret(B, Bits, F.Ty, F.Size));
    }
  }
  for (auto [F, V] : zip(Parts, Values))
    B.store(V, Bulk.getRawDest(), Bulk.getDestAlign().valueOrOne(), F);
  Bulk.eraseFromParent();
}

void MultiValue::expandCopies(const Plan &P, GlueBuilder &B) {
  // A copy between two objects follows the fields of its destination.
  MapVector<MemIntrinsic *, std::pair<const Object *, Field>> Copies;
  for (const Object &O : P.objects())
    if (O.leavesMemory())
      for (const Access &A : O.Used.Accesses)
        if (auto *Bulk = dyn_cast<MemIntrinsic>(A.user());
            Bulk && (A.Does == Access::Write || !Copies.contains(Bulk)))
          Copies[Bulk] = {&O, A.Range};
  for (const auto &[Bulk, Place] : Copies) {
    auto [O, Range] = Place;
    expand(*Bulk, O->divide(Range.bytes()), Range.Offset, B);
  }
}

namespace {

struct Piece : Field {
  AllocaInst *Variable;
};

} // namespace

/// Tells the debugger which part of \p Whole's variable \p Part holds.
static void describe(const Piece &Part, const DbgVariableRecord &Whole) {
  DIExpression *Expression = Whole.getExpression();
  std::optional<uint64_t> Bits = Whole.getFragmentSizeInBits();
  if (!Bits || 8 * Part.end() > *Bits || Expression->isComplex())
    return;
  if (8 * Part.Size != *Bits)
    Expression = DIExpression::createFragmentExpression(
                     Expression, 8 * Part.Offset, 8 * Part.Size)
                     .value_or(nullptr);
  if (Expression)
    Part.Variable->getParent()->insertDbgRecordAfter(
        DbgVariableRecord::createDVRDeclare(Part.Variable, Whole.getVariable(),
                                            Expression, Whole.getDebugLoc()),
        Part.Variable);
}

static void moveDebugInfo(Value &Pointer, ArrayRef<Piece> Pieces) {
  auto Records = findDVRDeclares(&Pointer);
  if (auto *Local = dyn_cast<AllocaInst>(&Pointer))
    for (DbgVariableRecord *Record : at::getDVRAssignmentMarkers(Local))
      if (Record->getAddress() == Local &&
          Record->getAddressExpression()->getNumElements() == 0)
        Records.push_back(Record);
  for (DbgVariableRecord *Record : Records) {
    for (const Piece &Part : Pieces)
      describe(Part, *Record);
    Record->eraseFromParent();
  }
}

/// Returns \p V, which is in \p From, as it appears in \p To: an integer with
/// zeros for the bytes that the two do not share.
static Value *viewAs(GlueBuilder &B, Value *V, const Field &From,
                     const Field &To) {
  V = reinterpret(B, V, B.getIntNTy(8 * From.Size), From.Size);
  if (To.Offset > From.Offset)
    V = B.CreateLShr(V, 8 * (To.Offset - From.Offset));
  V = B.CreateZExtOrTrunc(V, B.getIntNTy(8 * To.Size));
  return To.Offset < From.Offset ? B.CreateShl(V, 8 * (From.Offset - To.Offset))
                                 : V;
}

static Value *readPieces(GlueBuilder &B, const Field &Range,
                         ArrayRef<Piece> Pieces) {
  Value *Whole = nullptr;
  for (const Piece &Part : Pieces) {
    if (!(Part.bytes() & Range.bytes()))
      continue;
    Value *V = B.CreateLoad(Part.Ty, Part.Variable);
    if (Part.bytes() != Range.bytes())
      V = viewAs(B, V, Part, Range);
    Whole = Whole ? B.CreateOr(Whole, V) : V;
  }
  return reinterpret(B, Whole, Range.Ty, Range.Size);
}

static void writePiece(GlueBuilder &B, Value *V, const Field &Range,
                       const Piece &Part) {
  bool KeepsSome = Part.bytes() & ~Range.bytes();
  if (isa<UndefValue>(V)) {
    // Not poison, which would spread to the pieces that it is joined with.
    if (!KeepsSome)
      B.CreateStore(UndefValue::get(Part.Ty), Part.Variable);
    return;
  }
  // In memory, poison would not have reached the bytes beside it.
  if (KeepsSome && !isGuaranteedNotToBePoison(V))
    V = B.CreateFreeze(V);
  if (Part.bytes() != Range.bytes())
    V = viewAs(B, V, Range, Part);
  if (KeepsSome) {
    Value *Ones = B.getInt(APInt::getAllOnes(8 * Range.Size));
    Value *Old = reinterpret(B, B.CreateLoad(Part.Ty, Part.Variable),
                             V->getType(), Part.Size);
    V = B.CreateOr(B.CreateAnd(Old, B.CreateNot(viewAs(B, Ones, Range, Part))),
                   V);
  }
  B.CreateStore(reinterpret(B, V, Part.Ty, Part.Size), Part.Variable);
}

static void cutIntoPieces(const Object &O, GlueBuilder &B,
                          SmallVectorImpl<AllocaInst *> &Variables) {
  Uses Used = findUses(*O.Pointer, O.Home->getDataLayout());
  STACKVM_INVARIANT(!Used.Obstacle, "an object that leaves memory escapes");
  Layout Shape;
  for (const Access &A : Used.Accesses)
    if (A.Range.Size)
      Shape.add(A.Range);

  auto *Local = dyn_cast<AllocaInst>(O.Pointer);
  B.SetInsertPoint(Local ? Local : &O.Home->getEntryBlock().front());
  SmallVector<Piece, 8> Pieces;
  for (const Field &F : Shape.divide(Shape.touched(), B.getContext())) {
    Pieces.push_back({F, B.CreateAlloca(F.Ty)});
    Variables.push_back(Pieces.back().Variable);
  }
  moveDebugInfo(*O.Pointer, Pieces);

  for (const Access &A : Used.Accesses) {
    Instruction *I = A.user();
    B.SetInsertPoint(I);
    if (A.Does == Access::Read) {
      I->replaceAllUsesWith(readPieces(B, A.Range, Pieces));
    } else if (A.Does == Access::Write) {
      for (const Piece &Part : Pieces)
        if (Part.bytes() & A.Range.bytes())
          writePiece(B, cast<StoreInst>(I)->getValueOperand(), A.Range, Part);
    } else if (cast<IntrinsicInst>(I)->getIntrinsicID() ==
               Intrinsic::lifetime_start) {
      // Or a loop would carry the old contents to the next call.
      for (const Piece &Part : Pieces)
        B.CreateStore(UndefValue::get(Part.Ty), Part.Variable);
    }
    I->eraseFromParent();
  }
  for (Instruction *Offset : reverse(Used.Offsets))
    Offset->eraseFromParent();
  if (Local)
    Local->eraseFromParent();
}

void MultiValue::promoteObjects(const Plan &P, GlueBuilder &B) {
  MapVector<Function *, SmallVector<AllocaInst *, 8>> Variables;
  for (const Object &O : P.objects())
    if (O.leavesMemory())
      cutIntoPieces(O, B, Variables[O.Home]);
  for (auto &[F, Own] : Variables) {
    // Their order is that of the phis, and must not hang on that of use lists.
    sort(Own, [](AllocaInst *X, AllocaInst *Y) { return X->comesBefore(Y); });
    promoteVariables(*F, Own, /*MustLeaveMemory=*/false);
  }
}
