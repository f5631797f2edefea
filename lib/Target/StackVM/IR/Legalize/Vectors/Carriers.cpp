/// \file
/// Vectors in aggregates, arguments and results.
///
/// Both use the carrier type, in which each vector is replaced by the parts
/// that the ABI gives it. A function keeps its type, so at its boundary a
/// G_STACKVM_PACK casts to or from the carrier:
///
///   define <3 x i8> @f(<3 x i8> %a)
///     %c = call [3 x i8] @llvm.stackvm.pack(<3 x i8> %a)

#include "ABI/Signature.h"
#include "IR/Legalize/Vectors/Splitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr size_t MaxInsertedParts = 64;

// Like all that LLVM does with types, this recurses as deep as they nest.
Type *Splitter::carrierFor(Type *T) {
  if (!T->isVectorTy() && !T->isAggregateType())
    return nullptr;
  if (auto It = Carriers.find(T); It != Carriers.end())
    return It->second;

  Type *Carrier = nullptr;
  if (FixedVectorType *V128 = machineVectorFor(T, Context.ST)) {
    unsigned Count = partsOf(T, Context.ST).Count;
    Carrier = Count == 1 ? cast<Type>(V128) : ArrayType::get(V128, Count);
  } else if (T->isVectorTy()) {
    Carrier = ArrayType::get(T->getScalarType(), numLanes(T));
  } else if (any_of(T->subtypes(), [&](Type *S) { return carrierFor(S); })) {
    auto Members = map_to_vector<4>(T->subtypes(), [&](Type *S) {
      return carrierFor(S) ? carrierFor(S) : S;
    });
    if (ArrayRef(Members) == T->subtypes())
      Carrier = T;
    else if (T->isArrayTy())
      Carrier = ArrayType::get(Members.front(), T->getArrayNumElements());
    else
      Carrier = StructType::get(T->getContext(), Members);
  }
  return Carriers[T] = Carrier;
}

Value *Splitter::toCarrier(Type *T, Pieces Vector) {
  if (!T->isVectorTy())
    return Vector.front();
  FixedVectorType *V128 = machineVectorFor(T, Context.ST);
  if (V128 && Context.v128For(T)) {
    if (isMask(T))
      Vector = B.resize(Vector, numLanes(T), V128->getScalarSizeInBits(),
                        /*IsSigned=*/true);
  } else {
    SmallVector<Value *, 16> Lanes;
    for (unsigned I = 0; I != numLanes(T); ++I)
      Lanes.push_back(laneOf(T, Vector, I));
    Vector = fromLanes(Lanes, V128);
  }
  if (carrierFor(T) == V128)
    return Vector.front();
  // The IRTranslator copies the whole aggregate for each `insertvalue`.
  if (Vector.size() > MaxInsertedParts) {
    if (Vector.front()->getType()->isBFloatTy())
      for (Value *&Part : Vector)
        Part = B.CreateInsertValue(
            PoisonValue::get(StructType::get(Part->getType())), Part, 0);
    return B.op(G_STACKVM_PACK, carrierFor(T), Vector);
  }
  Value *Carrier = PoisonValue::get(carrierFor(T));
  for (auto [I, Part] : enumerate(Vector))
    Carrier = B.Insert(InsertValueInst::Create(Carrier, Part, I));
  return Carrier;
}

Pieces Splitter::fromCarrier(Type *T, Value *Carrier) {
  if (!T->isVectorTy())
    return {Carrier};
  Pieces Parts;
  if (auto *Array = dyn_cast<ArrayType>(Carrier->getType()))
    for (unsigned I = 0; I != Array->getNumElements(); ++I)
      Parts.push_back(B.CreateExtractValue(Carrier, I));
  else
    Parts.push_back(Carrier);

  // The ABI says nothing of the other bits of a mask's lanes.
  if (machineVectorFor(T, Context.ST) && Context.v128For(T))
    return isMask(T) ? Pieces{B.spreadLowBit(Parts.front())} : Parts;
  SmallVector<Value *, 16> Lanes;
  for (unsigned I = 0; I != numLanes(T); ++I)
    Lanes.push_back(laneOf(T, Parts, I));
  return fromLanes(Lanes, Context.v128For(T));
}

Value *Splitter::carrierOf(Value *V) {
  Type *T = V->getType();
  FixedVectorType *V128 = machineVectorFor(T, Context.ST);
  // Lanes that travel by themselves need not go through a v128 first.
  if (isa<ConstantDataVector, ConstantVector>(V) && !V128) {
    SmallVector<Value *, 16> Lanes;
    for (unsigned I = 0; I != numLanes(T); ++I)
      Lanes.push_back(laneOf(V, I));
    return toCarrier(T, Pieces(ArrayRef(Lanes)));
  }
  return toCarrier(T, piecesOf(V, V128 ? V128->getScalarSizeInBits() : 0));
}

namespace {

/// A member of an aggregate, at any depth, that is no aggregate.
struct Leaf {
  Type *T;
  SmallVector<unsigned, 4> Path;
  uint64_t Offset;
};

} // namespace

static SmallVector<Leaf, 4> findLeaves(Type *Whole, const DataLayout &DL) {
  SmallVector<Leaf, 4> Leaves, Work = {{Whole, {}, 0}};
  while (!Work.empty()) {
    Leaf Next = Work.pop_back_val();
    auto Enter = [&](Type *Member, unsigned Index, uint64_t Offset) {
      Work.push_back({Member, Next.Path, Next.Offset + Offset});
      Work.back().Path.push_back(Index);
    };
    if (auto *Struct = dyn_cast<StructType>(Next.T))
      for (unsigned I = Struct->getNumElements(); I-- != 0;)
        Enter(Struct->getElementType(I), I,
              DL.getStructLayout(Struct)->getElementOffset(I));
    else if (auto *Array = dyn_cast<ArrayType>(Next.T))
      for (unsigned I = Array->getNumElements(); I-- != 0;)
        Enter(Array->getElementType(), I,
              I * DL.getTypeAllocSize(Array->getElementType()));
    else
      Leaves.push_back(std::move(Next));
  }
  return Leaves;
}

Value *Splitter::carrierOfConstant(Constant *C) {
  Value *Carrier = PoisonValue::get(carrierFor(C->getType()));
  if (isa<PoisonValue>(C))
    return Carrier;
  for (const Leaf &L : findLeaves(C->getType(), DL))
    Carrier = B.Insert(InsertValueInst::Create(
        Carrier, carrierOf(ConstantFoldExtractValueInstruction(C, L.Path)),
        L.Path));
  return Carrier;
}

Value *Splitter::loadAggregate(LoadInst &Load) {
  if (carrierFor(Load.getType()) == Load.getType())
    return B.Insert(Load.clone());
  Value *Carrier = PoisonValue::get(carrierFor(Load.getType()));
  for (const Leaf &L : findLeaves(Load.getType(), DL))
    Carrier = B.CreateInsertValue(
        Carrier, toCarrier(L.T, load(L.T, Load, L.Offset)), L.Path);
  return Carrier;
}

void Splitter::storeAggregate(StoreInst &Store) {
  Value *Carrier = carrierOf(Store.getValueOperand());
  for (const Leaf &L : findLeaves(Store.getValueOperand()->getType(), DL))
    store(L.T, fromCarrier(L.T, B.CreateExtractValue(Carrier, L.Path)), Store,
          L.Offset);
}

static Value *castTo(V128Builder &B, Type *T, Value *V) {
  if (V->getType() == T)
    return V;
  // The IRTranslator takes a call with `bfloat`s only if they are in a struct.
  if (Type *From = V->getType(); From->getScalarType()->isBFloatTy())
    V = B.CreateInsertValue(PoisonValue::get(StructType::get(From)), V, 0);
  if (T->getScalarType()->isBFloatTy())
    return B.CreateExtractValue(B.op(G_STACKVM_PACK, StructType::get(T), V), 0);
  return B.op(G_STACKVM_PACK, T, V);
}

void Splitter::splitArguments() {
  B.SetInsertPoint(Context.F.front().getFirstInsertionPt());
  for (Argument &Arg : Context.F.args())
    if (Type *Carrier = carrierFor(Arg.getType())) {
      Pieces Value = fromCarrier(Arg.getType(), castTo(B, Carrier, &Arg));
      Known[&Arg] = std::move(Value);
    }
}

/// Keeps a call or a return, and converts the values that it takes and gives.
void Splitter::splitBoundary(Instruction &I) {
  auto NeedsCast = [&](const Value *V) {
    return carrierFor(V->getType()) && carrierFor(V->getType()) != V->getType();
  };
  if (auto *Call = dyn_cast<CallInst>(&I);
      Call && (Call->isInlineAsm() || isa<IntrinsicInst>(Call)) &&
      (NeedsCast(Call) || any_of(Call->args(), NeedsCast)))
    return refuse(I,
                  (Call->isInlineAsm() ? "inline assembly"
                                       : Call->getCalledFunction()->getName()) +
                      " takes only vectors of 128 bits, with simd128; "
                      "cast the vector and add -mattr=+simd128");

  for (Use &Operand : I.operands()) {
    // What came across a boundary can cross the next as it is, and so a tail
    // call stays next to its return.
    bool IsWhole = isa<Argument>(Operand) ||
                   (isa<CallBase>(Operand) && !isa<IntrinsicInst>(Operand) &&
                    !cast<CallBase>(Operand)->isInlineAsm());
    if (carrierFor(Operand->getType()) && !IsWhole)
      Operand = castTo(B, Operand->getType(), carrierOf(Operand));
  }

  Type *Carrier = carrierFor(I.getType());
  if (!Carrier)
    return;
  if (!I.isTerminator())
    B.SetInsertPoint(I.getParent(), std::next(I.getIterator()));
  Pieces Result = fromCarrier(I.getType(), castTo(B, Carrier, &I));
  Known[&I] = std::move(Result);
}
