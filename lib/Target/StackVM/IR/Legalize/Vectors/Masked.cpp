/// \file
/// Operations that skip some lanes.
///
/// The machine has no masked access. A skipped lane goes to a place in the
/// frame instead, which takes no branch:
///
///   %at = select i1 %mask.2, ptr %p.2, ptr %scratch
///   store i32 %value.2, ptr %at

#include "IR/Legalize/Legalize.h"
#include "IR/Legalize/Vectors/Rewrites.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// Where the lanes of a masked access are.
enum class Layout : uint8_t {
  Adjacent,
  /// Adjacent, with no room for the lanes that are skipped.
  Compressed,
  /// Each has its own pointer.
  Scattered,
};

/// A lane in memory.
struct Place {
  Type *Lane;
  Value *Address;
  /// Adjacent lanes are packed, so those of an odd width share bytes with their
  /// neighbours. These are the bytes, or null, and the lane's first bit there.
  IntegerType *Shared;
  unsigned FirstBit;

  Value *load(Rewriter &B) const {
    if (!Shared)
      return B.CreateAlignedLoad(Lane, Address, Align(1));
    Value *Bytes = B.CreateAlignedLoad(Shared, Address, Align(1));
    return B.CreateTrunc(B.CreateLShr(Bytes, FirstBit), Lane);
  }

  void store(Value *V, Rewriter &B) const {
    if (Shared) {
      APInt Own = APInt::getBitsSet(Shared->getBitWidth(), FirstBit,
                                    FirstBit + Lane->getIntegerBitWidth());
      Value *Others =
          B.CreateAnd(B.CreateAlignedLoad(Shared, Address, Align(1)), ~Own);
      V = B.CreateOr(
          Others,
          B.CreateShl(B.CreateZExt(withoutPoison(B, V), Shared), FirstBit));
    }
    B.CreateAlignedStore(V, Address, Align(1));
  }
};

} // namespace

/// Calls \p Visit with each lane that may be accessed, and a place that is safe
/// to access whatever its bit of \p Mask is.
static void forEachLane(Type *Lane, Value *Base, Layout Kind, Value *Mask,
                        Rewriter &B,
                        function_ref<void(unsigned, const Place &)> Visit) {
  const DataLayout &DL = B.Vectors.F.getDataLayout();
  uint64_t Bits = DL.getTypeSizeInBits(Lane);
  for (unsigned I = 0; I != numLanes(Mask); ++I) {
    Value *IsOn = B.CreateExtractElement(Mask, I);
    if (IsOn == B.getFalse())
      continue;
    Place At{Lane, Base, nullptr, 0};
    switch (Kind) {
    case Layout::Adjacent:
      At.Address = B.CreateConstGEP1_64(B.getInt8Ty(), Base, I * Bits / 8);
      At.FirstBit = I * Bits % 8;
      if (Bits % 8)
        At.Shared = B.getIntNTy(alignTo(At.FirstBit + Bits, 8));
      break;
    case Layout::Compressed:
      Base = B.CreateGEP(Lane, Base,
                         B.CreateZExt(IsOn, DL.getIndexType(Base->getType())));
      break;
    case Layout::Scattered:
      At.Address = B.CreateExtractElement(Base, I);
    }
    if (IsOn != B.getTrue()) {
      Value *Scratch =
          B.Vectors.scratch(DL.getTypeAllocSize(At.Shared ? At.Shared : Lane));
      At.Address =
          B.CreateSelect(IsOn, At.Address,
                         B.CreateAddrSpaceCast(Scratch, At.Address->getType()));
    }
    Visit(I, At);
  }
}

static Value *loadLanes(Value *Base, Layout Kind, Value *Mask, Value *Otherwise,
                        Rewriter &B) {
  Type *Lane = Otherwise->getType()->getScalarType();
  Value *Loaded = PoisonValue::get(Otherwise->getType());
  forEachLane(Lane, Base, Kind, Mask, B, [&](unsigned I, const Place &At) {
    Loaded = B.CreateInsertElement(Loaded, At.load(B), I);
  });
  return isa<PoisonValue>(Otherwise) ? Loaded
                                     : B.CreateSelect(Mask, Loaded, Otherwise);
}

static Value *storeLanes(Value *Vector, Value *Base, Layout Kind, Value *Mask,
                         Rewriter &B) {
  forEachLane(Vector->getType()->getScalarType(), Base, Kind, Mask, B,
              [&](unsigned I, const Place &At) {
                At.store(B.CreateExtractElement(Vector, I), B);
              });
  return Vector;
}

static Value *updateBuckets(IntrinsicInst &Call, Intrinsic::ID Update,
                            Rewriter &B) {
  Value *Amount = Call.getOperand(1);
  forEachLane(Amount->getType(), Call.getOperand(0), Layout::Scattered,
              Call.getOperand(2), B, [&](unsigned, const Place &At) {
                Value *Old = At.load(B);
                At.store(Update ? B.CreateBinaryIntrinsic(Update, Old, Amount)
                                : B.CreateAdd(Old, Amount),
                         B);
              });
  return &Call;
}

/// Works on an array in the frame, where a lane's place can be a variable. The
/// lanes that are off go to one more place at its end.
static Value *compress(Value *Vector, Value *Mask, Value *Rest, Rewriter &B) {
  Type *Lane = Vector->getType()->getScalarType();
  unsigned Count = numLanes(Vector);
  Value *Array = createSlot(B, ArrayType::get(Lane, Count + 1));
  auto At = [&](Value *Index) {
    return B.CreateInBoundsGEP(Lane, Array, Index);
  };
  if (!isa<UndefValue>(Rest))
    for (unsigned I = 0; I != Count; ++I)
      B.CreateStore(B.CreateExtractElement(Rest, I), At(B.getInt32(I)));
  Value *Next = B.getInt32(0);
  for (unsigned I = 0; I != Count; ++I) {
    Value *IsOn = B.CreateFreeze(B.CreateExtractElement(Mask, I));
    Value *Place = At(B.CreateSelect(IsOn, Next, B.getInt32(Count)));
    B.CreateStore(B.CreateExtractElement(Vector, I), Place);
    Next = B.CreateAdd(Next, B.CreateZExt(IsOn, B.getInt32Ty()));
  }
  Value *Result = PoisonValue::get(Vector->getType());
  for (unsigned I = 0; I != Count; ++I)
    Result =
        B.CreateInsertElement(Result, B.CreateLoad(Lane, At(B.getInt32(I))), I);
  return Result;
}

static Value *lastActive(Value *Vector, Value *Mask, Value *Result,
                         Rewriter &B) {
  for (unsigned I = 0; I != numLanes(Vector); ++I) {
    Value *IsOn = B.CreateExtractElement(Mask, I);
    Result = B.CreateSelect(IsOn, B.CreateExtractElement(Vector, I), Result);
  }
  return Result;
}

/// Lane `I` of the result is the lane `Source(I)` of \p Vector.
static Value *permute(Value *Vector, function_ref<Value *(Value *)> Source,
                      Rewriter &B) {
  Value *Result = PoisonValue::get(Vector->getType());
  for (unsigned I = 0; I != numLanes(Vector); ++I)
    Result = B.CreateInsertElement(
        Result, B.CreateExtractElement(Vector, Source(B.getInt32(I))), I);
  return Result;
}

static Value *splicePredicated(VPIntrinsic &Call, Rewriter &B) {
  Value *Length = Call.getOperand(4), *Start = Call.getOperand(2);
  if (cast<ConstantInt>(Start)->isNegative())
    Start = B.CreateAdd(Length, Start);
  Value *Kept = B.CreateSub(Length, Start);
  Value *First = permute(
      Call.getOperand(0), [&](Value *I) { return B.CreateAdd(I, Start); }, B);
  Value *Second = permute(
      Call.getOperand(1), [&](Value *I) { return B.CreateSub(I, Kept); }, B);
  return B.CreateSelect(lanesBelow(Kept, numLanes(First), B), First, Second);
}

/// Expands what LLVM's own lowering of `llvm.vp.*`, which has run, leaves.
static Value *expandPredicated(VPIntrinsic &Call, Rewriter &B) {
  auto Arg = [&](unsigned I) { return Call.getArgOperand(I); };
  Value *Length = Call.getVectorLengthParam();
  unsigned Count = Call.getStaticVectorLength().getFixedValue();
  auto Active = [&](Value *Mask) {
    return B.CreateLogicalAnd(lanesBelow(Length, Count, B), Mask);
  };
  auto Strided = [&](Value *Base, Value *Stride) {
    Type *Index = Call.getDataLayout().getIndexType(Base->getType());
    Value *Strides =
        B.CreateVectorSplat(Count, B.CreateSExtOrTrunc(Stride, Index));
    return B.CreatePtrAdd(
        Base, B.CreateMul(Strides, B.CreateStepVector(Strides->getType())));
  };

  switch (Call.getIntrinsicID()) {
  case Intrinsic::vp_select:
  case Intrinsic::vp_merge:
    return B.CreateSelect(Active(Arg(0)), Arg(1), Arg(2));
  case Intrinsic::experimental_vp_reverse:
    return permute(
        Arg(0), [&](Value *I) { return B.CreateAdd(Length, B.CreateNot(I)); },
        B);
  case Intrinsic::experimental_vp_splice:
    return splicePredicated(Call, B);
  case Intrinsic::experimental_vp_strided_load: {
    Value *Pointers = Strided(Arg(0), Arg(1));
    return loadLanes(Pointers, Layout::Scattered, Active(Arg(2)),
                     PoisonValue::get(Call.getType()), B);
  }
  case Intrinsic::experimental_vp_strided_store: {
    Value *Pointers = Strided(Arg(1), Arg(2));
    return storeLanes(Arg(0), Pointers, Layout::Scattered, Active(Arg(3)), B);
  }
  case Intrinsic::vp_load_ff: {
    // It may stop after the first lane, the only one that is allowed to trap.
    Length = B.CreateBinaryIntrinsic(Intrinsic::umin, Length, B.getInt32(1));
    Value *Loaded =
        loadLanes(Arg(0), Layout::Adjacent, Active(Arg(1)),
                  PoisonValue::get(Call.getType()->getStructElementType(0)), B);
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Call.getType()), Loaded, 0),
        Length, 1);
  }
  case Intrinsic::vp_cttz_elts: {
    Value *Mask = Active(Arg(2));
    Value *First = countLeadingZeroLanes(
        B.CreateLogicalAnd(Mask, B.CreateIsNotNull(Arg(0))), B.getInt32Ty(), B);
    return B.CreateZExtOrTrunc(
        B.CreateBinaryIntrinsic(Intrinsic::umin, First, Length),
        Call.getType());
  }
  default:
    // The others cannot trap, and may yield anything in the lanes that are off.
    std::optional<Intrinsic::ID> Plain =
        Call.getIntrinsicID() == Intrinsic::vp_is_fpclass
            ? Intrinsic::is_fpclass
            : Call.getFunctionalIntrinsicID();
    if (!Plain || !Call.getType()->isVectorTy() || Call.mayReadOrWriteMemory())
      return nullptr;
    SmallVector<Value *, 3> Operands(drop_end(Call.args(), 2));
    return B.CreateIntrinsic(Call.getType(), *Plain, Operands);
  }
}

Value *StackVM::expandMasked(IntrinsicInst &Call, Rewriter &B) {
  if (auto *Predicated = dyn_cast<VPIntrinsic>(&Call))
    return expandPredicated(*Predicated, B);
  auto Arg = [&](unsigned I) { return Call.getArgOperand(I); };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::masked_load:
    return loadLanes(Arg(0), Layout::Adjacent, Arg(1), Arg(2), B);
  case Intrinsic::masked_expandload:
    return loadLanes(Arg(0), Layout::Compressed, Arg(1), Arg(2), B);
  case Intrinsic::masked_gather:
    return loadLanes(Arg(0), Layout::Scattered, Arg(1), Arg(2), B);
  case Intrinsic::masked_store:
    return storeLanes(Arg(0), Arg(1), Layout::Adjacent, Arg(2), B);
  case Intrinsic::masked_compressstore:
    return storeLanes(Arg(0), Arg(1), Layout::Compressed, Arg(2), B);
  case Intrinsic::masked_scatter:
    return storeLanes(Arg(0), Arg(1), Layout::Scattered, Arg(2), B);
  case Intrinsic::experimental_vector_histogram_add:
    return updateBuckets(Call, Intrinsic::not_intrinsic, B);
  case Intrinsic::experimental_vector_histogram_uadd_sat:
    return updateBuckets(Call, Intrinsic::uadd_sat, B);
  case Intrinsic::experimental_vector_histogram_umin:
    return updateBuckets(Call, Intrinsic::umin, B);
  case Intrinsic::experimental_vector_histogram_umax:
    return updateBuckets(Call, Intrinsic::umax, B);
  case Intrinsic::experimental_vector_compress:
    return compress(Arg(0), Arg(1), Arg(2), B);
  case Intrinsic::experimental_vector_extract_last_active:
    return lastActive(Arg(0), Arg(1), Arg(2), B);
  default:
    return nullptr;
  }
}
