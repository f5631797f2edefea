/// \file
/// The Splitter's walk: which instruction is split how, and where its pieces
/// are kept. Splitter.h explains the pieces, and lists the files that split
/// each family of operations.

#include "IR/Legalize/Vectors/Splitter.h"
#include "IR/Legalize/Vectors/Rewrites.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

Splitter::Splitter(VectorContext &Context)
    : Context(Context), DL(Context.F.getDataLayout()),
      B(*Context.F.getParent()) {}

bool Splitter::usesVectors(const Instruction &I) {
  return carrierFor(I.getType()) ||
         any_of(I.operand_values(),
                [&](const Value *V) { return carrierFor(V->getType()); });
}

/// Records that \p Result takes the place of \p I. The users of a scalar get it
/// at once, since the walk may never visit them.
void Splitter::define(Instruction &I, Pieces Result) {
  Replaced.push_back(&I);
  if (I.getType()->isVoidTy())
    return;
  if (!carrierFor(I.getType()))
    return I.replaceAllUsesWith(Result.front());
  // A debugger can still show a vector that is one piece of its own type.
  if (I.isUsedByMetadata() && Result.front()->getType() == I.getType())
    ValueAsMetadata::handleRAUW(&I, Result.front());
  Known[&I] = std::move(Result);
}

/// Reports \p I, and gives it pieces all the same, so that the walk can go on.
void Splitter::refuse(Instruction &I, const Twine &Cause) {
  reportError(Context.F, Cause);
  if (I.getType()->isVoidTy())
    return define(I, {});
  Value *Poison = PoisonValue::get(I.getType());
  define(I, piecesOf(Poison));
}

/// A constant has no place of its own, so its pieces are built for each user.
Pieces Splitter::piecesOfConstant(Constant *C, unsigned MaskBits) {
  Type *T = C->getType();
  if (T->isAggregateType())
    return {carrierOfConstant(C)};
  if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    IRBuilderBase::InsertPointGuard Guard(B);
    Instruction *I = Expression->getAsInstruction();
    I->insertBefore(B.GetInsertPoint());
    split(*I);
    return piecesOf(I, MaskBits);
  }

  FixedVectorType *V128 = Context.v128For(T);
  if (V128 && isMask(T) && MaskBits)
    V128 = B.integerV128(MaskBits);
  if (V128 && isa<PoisonValue>(C))
    return Pieces(divideCeil(numLanes(T), numLanes(V128)),
                  PoisonValue::get(V128));
  SmallVector<Value *, 16> Lanes;
  for (unsigned I = 0; I != numLanes(T); ++I)
    Lanes.push_back(C->getAggregateElement(I));
  return fromLanes(Lanes, V128);
}

Pieces Splitter::piecesOf(Value *V, unsigned MaskBits) {
  if (!carrierFor(V->getType()))
    return {V};
  if (auto *C = dyn_cast<Constant>(V))
    return piecesOfConstant(C, MaskBits);
  Pieces Result = Known.at(V);
  if (!MaskBits || !isMask(V->getType()) || !Context.v128For(V->getType()))
    return Result;
  // Saturation keeps both values that a lane can have, and needs no shuffle.
  if (laneBits(Result.front()) == 64 && MaskBits < 64)
    Result = B.resize(Result, numLanes(V), 32, /*IsSigned=*/true);
  while (laneBits(Result.front()) > MaskBits)
    Result = B.saturate(Result, /*ToSigned=*/true);
  return B.resize(Result, numLanes(V), MaskBits, /*IsSigned=*/true);
}

/// Takes the width of the first mask that has one, which then needs no
/// conversion. A constant can be built at any width.
unsigned Splitter::maskBitsFor(ArrayRef<Value *> Values) {
  Type *T = Values.front()->getType();
  FixedVectorType *V128 = Context.v128For(T);
  if (!V128 || !isMask(T))
    return 0;
  for (Value *V : Values)
    if (auto It = Known.find(V); It != Known.end())
      return laneBits(It->second.front());
  return V128->getScalarSizeInBits();
}

void Splitter::splitPhi(PHINode &Phi) {
  SmallVector<Value *, 4> Inputs(Phi.incoming_values());
  // Poison has pieces of the right types, and takes no instruction to make.
  Pieces Result =
      piecesOf(PoisonValue::get(Phi.getType()), maskBitsFor(Inputs));
  for (Value *&Piece : Result)
    Piece = B.CreatePHI(Piece->getType(), Inputs.size());
  Phis.push_back(&Phi);
  define(Phi, std::move(Result));
}

void Splitter::completePhi(PHINode &Phi) {
  Pieces Result = Known.at(&Phi);
  // A block that comes in twice must bring the same values.
  SmallDenseMap<BasicBlock *, Pieces> Inputs;
  for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Pieces &Brought = Inputs[From];
    B.SetInsertPoint(From->getTerminator());
    if (Brought.empty())
      Brought = piecesOf(Input, laneBits(Result.front()));
    for (auto [Piece, Value] : zip_equal(Result, Brought))
      cast<PHINode>(Piece)->addIncoming(Value, From);
  }
}

/// Splits \p I as it is, by the family that it belongs to.
void Splitter::split(Instruction &I) {
  B.SetInsertPoint(&I);
  if (I.isAtomic())
    return refuse(I, "only integers have atomic accesses; cast the vector");
  // These hold a vector only as a hint, which nothing reads any more.
  if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
      Hint && is_contained({Intrinsic::assume, Intrinsic::donothing,
                            Intrinsic::fake_use, Intrinsic::sideeffect},
                           Hint->getIntrinsicID()))
    return define(I, {});
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return splitPhi(cast<PHINode>(I));
  case Instruction::Freeze:
    return define(I, splitFreeze(cast<FreezeInst>(I)));
  case Instruction::ExtractElement:
    return define(I, {splitExtract(cast<ExtractElementInst>(I))});
  case Instruction::InsertElement:
    return define(I, splitInsert(cast<InsertElementInst>(I)));
  case Instruction::ShuffleVector:
    return define(I, splitShuffle(cast<ShuffleVectorInst>(I)));
  case Instruction::BitCast:
    if (!splitMaskTest(cast<BitCastInst>(I)))
      define(I, splitBitCast(cast<BitCastInst>(I)));
    return;
  case Instruction::Load:
    return define(I, I.getType()->isVectorTy()
                         ? load(I.getType(), cast<LoadInst>(I), 0)
                         : Pieces{loadAggregate(cast<LoadInst>(I))});
  case Instruction::Store:
    if (Value *V = I.getOperand(0); V->getType()->isVectorTy())
      store(V->getType(), piecesOf(V), cast<StoreInst>(I), 0);
    else
      storeAggregate(cast<StoreInst>(I));
    return define(I, {});
  case Instruction::ExtractValue: {
    Value *Member = B.CreateExtractValue(
        carrierOf(I.getOperand(0)), cast<ExtractValueInst>(I).getIndices());
    return define(I, fromCarrier(I.getType(), Member));
  }
  case Instruction::InsertValue: {
    Value *Whole = carrierOf(I.getOperand(0));
    return define(I,
                  {B.CreateInsertValue(Whole, carrierOf(I.getOperand(1)),
                                       cast<InsertValueInst>(I).getIndices())});
  }
  default:
    // Calls and returns keep their types, and so do the machine's own
    // intrinsics. Any other operation works lane by lane.
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call
            ? Call->getIntrinsicID() == Intrinsic::not_intrinsic || // A marker.
                  Intrinsic::isTargetIntrinsic(Call->getIntrinsicID())
            : isa<CallBase, ReturnInst>(I))
      return splitBoundary(I);
    return splitLanewise(I);
  }
}

void Splitter::lower(Instruction &I) {
  Instruction *Before = I.getPrevNode();
  Value *Simpler = rewrite(I, Context);
  if (!Simpler)
    return split(I);

  if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Simpler);
  Replaced.push_back(&I);
  // What the rewrite has built lies between Before and I, and may have any
  // type, so it is lowered in turn. A rewrite leads to another only a few
  // times, whatever the input.
  auto First =
      Before ? std::next(Before->getIterator()) : I.getParent()->begin();
  for (Instruction *New : SmallVector<Instruction *, 8>(
           make_pointer_range(make_range(First, I.getIterator()))))
    if (usesVectors(*New))
      lower(*New);
}

void Splitter::finish() {
  for (PHINode *Phi : Phis)
    completePhi(*Phi);
  // The old instructions use each other, through phis in cycles too.
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
  B.eraseUnused();
}
