/// \file
/// A `va_list` is a pointer into the buffer that the caller filled.

#include "ABI/Signature.h"
#include "IR/Steps.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Align SmallestPart = Align::Constant<4>();

namespace {

/// Reads values as a caller lays them out: each part takes an i32 or more.
struct ArgumentReader {
  IRBuilderBase &B;
  const DataLayout &DL;
  const StackVMSubtarget &ST;
  Value *Next;
  /// What is known of Next.
  Align Known = SmallestPart;

  Value *plus(Value *Pointer, uint64_t Bytes) const {
    return B.CreateConstGEP1_64(B.getInt8Ty(), Pointer, Bytes);
  }
  void align(Align Alignment);
  Value *readParts(Type *T);
  Value *read(Type *T);
};

} // namespace

void ArgumentReader::align(Align Alignment) {
  if (Alignment <= Known)
    return;
  Known = Alignment;
  auto Mask = -static_cast<int64_t>(Alignment.value());
  Next = B.CreateIntrinsic(
      B.getPtrTy(), Intrinsic::ptrmask,
      {plus(Next, Alignment.value() - 1),
       ConstantInt::getSigned(DL.getIndexType(B.getPtrTy()), Mask)});
}

Value *ArgumentReader::readParts(Type *T) {
  auto [Kind, Count] = partsOf(T, ST);
  uint64_t PartSize = Kind == ValType::V128                          ? 16
                      : Kind == ValType::I64 || Kind == ValType::F64 ? 8
                                                                     : 4;
  align(Align(PartSize));
  Value *Start = std::exchange(Next, plus(Next, PartSize * Count));
  Known = commonAlignment(Known, PartSize * Count);
  // A `bfloat` came as a float, whose high half it is.
  if (T->isBFloatTy())
    return B.CreateAlignedLoad(T, plus(Start, 2), Align(2));
  // A load of part of a byte would take the rest to be zero.
  Type *Loaded =
      T->isIntegerTy() ? B.getIntNTy(DL.getTypeStoreSizeInBits(T)) : T;
  return B.CreateTruncOrBitCast(
      B.CreateAlignedLoad(Loaded, Start, Align(PartSize)), T);
}

Value *ArgumentReader::read(Type *T) {
  Value *Result = PoisonValue::get(T);
  if (T->isAggregateType()) {
    for (unsigned I = 0; Type *Member = ExtractValueInst::getIndexedType(T, I);
         ++I)
      Result = B.CreateInsertValue(Result, read(Member), I);
    return Result;
  }
  align(DL.getABITypeAlign(T));
  // Integers of an odd width travel in wider lanes.
  if (FixedVectorType *Wide = machineVectorFor(T, ST);
      Wide && T->isIntOrIntVectorTy() &&
      Wide->getScalarSizeInBits() > T->getScalarSizeInBits())
    return B.CreateTrunc(readParts(Wide), T);
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!Vector || partsOf(T, ST).Type == ValType::V128)
    return readParts(T);
  for (unsigned I = 0; I != Vector->getNumElements(); ++I)
    Result = B.CreateInsertElement(Result, readParts(T->getScalarType()), I);
  return Result;
}

void StackVM::lowerVAArg(VAArgInst &Arg, const StackVMSubtarget &ST) {
  IRBuilder<> B(&Arg);
  ArgumentReader Reader{B, Arg.getDataLayout(), ST,
                        B.CreateLoad(B.getPtrTy(), Arg.getPointerOperand())};
  Arg.replaceAllUsesWith(Reader.read(Arg.getType()));
  B.CreateStore(Reader.Next, Arg.getPointerOperand());
  Arg.eraseFromParent();
}

void StackVM::lowerVACopy(VACopyInst &Copy) {
  IRBuilder<> B(&Copy);
  B.CreateStore(B.CreateLoad(B.getPtrTy(), Copy.getSrc()), Copy.getDest());
  Copy.eraseFromParent();
}
