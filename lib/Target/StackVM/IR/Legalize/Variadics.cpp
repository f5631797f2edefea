/// \file
/// A `va_list` is a pointer into the buffer that the caller filled.
///
/// Clang compiles `va_arg` itself, and expects a value there as it lies in
/// memory: at its alignment, and padded to four bytes. CallLowering stores the
/// parts that a value travels as, which for most types is the same. A value of
/// any other type is passed as words that hold its bytes:
///
///   call @f(..., <4 x i16> %v)   =>   call @f(..., i64 bitcast (%v))

#include "ABI/Signature.h"
#include "IR/Legalize/Legalize.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr Align SmallestPart = Align::Constant<4>();

static uint64_t sizeOf(ValType Part) {
  if (Part == ValType::V128)
    return 16;
  return Part == ValType::I64 || Part == ValType::F64 ? 8 : 4;
}

/// The type in which a variadic \p Leaf is passed, if that is not its own.
static Type *wordsFor(Type *Leaf, const DataLayout &DL,
                      const StackVMSubtarget &ST) {
  Type *Word = Type::getInt64Ty(Leaf->getContext());
  // Clang aligns a _BitInt to 8 bytes, where IR would align it to 16.
  if (Leaf->isIntegerTy() && Leaf->getIntegerBitWidth() > 64 &&
      Leaf->getIntegerBitWidth() < 128)
    return ArrayType::get(Word, 2);
  if (!isa<FixedVectorType>(Leaf))
    return nullptr;
  uint64_t Bytes = DL.getTypeAllocSize(Leaf);
  if (Bytes <= 8)
    return Type::getIntNTy(Leaf->getContext(), Bytes <= 4 ? 32 : 64);
  auto [Kind, Count] = partsOf(Leaf, ST);
  bool AreLanesInPlace =
      Kind == ValType::V128
          ? machineLaneFor(Leaf->getScalarType(), ST) != nullptr
          : DL.getTypeSizeInBits(Leaf->getScalarType()) % (8 * sizeOf(Kind)) ==
                0;
  return AreLanesInPlace && Count * sizeOf(Kind) == Bytes
             ? nullptr
             : FixedVectorType::get(Word, Bytes / 8);
}

static Value *toWords(IRBuilderBase &B, Value *V, Type *Words,
                      const DataLayout &DL) {
  V = B.CreateFreeze(V); // Or one lane could poison the others.
  if (V->getType()->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(V->getType()));
  V = B.CreateBitCast(V, B.getIntNTy(DL.getTypeSizeInBits(V->getType())));
  V = B.CreateZExt(V, B.getIntNTy(DL.getTypeSizeInBits(Words)));
  if (!Words->isArrayTy())
    return B.CreateBitCast(V, Words);
  Value *Low = B.CreateInsertValue(PoisonValue::get(Words),
                                   B.CreateTrunc(V, B.getInt64Ty()), 0);
  return B.CreateInsertValue(
      Low, B.CreateTrunc(B.CreateLShr(V, 64), B.getInt64Ty()), 1);
}

static bool isOdd(Type *T, const DataLayout &DL, const StackVMSubtarget &ST) {
  if (!T->isAggregateType())
    return wordsFor(T, DL, ST);
  return any_of(T->subtypes(),
                [&](Type *Member) { return isOdd(Member, DL, ST); });
}

bool StackVM::hasOddVariadics(const CallBase &Call,
                              const StackVMSubtarget &ST) {
  FunctionType *Type = Call.getFunctionType();
  return Type->isVarArg() && !isa<IntrinsicInst>(Call) &&
         any_of(drop_begin(Call.args(), Type->getNumParams()),
                [&](const Use &U) {
                  return isOdd(U->getType(), Call.getDataLayout(), ST);
                });
}

/// An aggregate is passed as its members, so each can be an argument.
static void appendWords(IRBuilderBase &B, Value *V, const StackVMSubtarget &ST,
                        SmallVectorImpl<Value *> &Arguments) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  Type *T = V->getType();
  if (!isOdd(T, DL, ST))
    Arguments.push_back(V);
  else if (!T->isAggregateType())
    Arguments.push_back(toWords(B, V, wordsFor(T, DL, ST), DL));
  else
    for (unsigned I = 0; ExtractValueInst::getIndexedType(T, I); ++I)
      appendWords(B, B.CreateExtractValue(V, I), ST, Arguments);
}

CallInst &StackVM::lowerOddVariadics(CallInst &Call,
                                     const StackVMSubtarget &ST) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments;
  SmallVector<AttributeSet> Attributes;
  for (auto [I, Argument] : enumerate(Call.args())) {
    if (I < Call.getFunctionType()->getNumParams())
      Arguments.push_back(Argument);
    else
      appendWords(B, Argument, ST, Arguments);
    Attributes.resize(Arguments.size());
    if (Arguments.back() == Argument)
      Attributes.back() = Call.getParamAttributes(I);
  }
  CallInst *New =
      B.CreateCall(Call.getFunctionType(), Call.getCalledOperand(), Arguments);
  New->setCallingConv(Call.getCallingConv());
  New->setTailCallKind(Call.getTailCallKind());
  New->setAttributes(AttributeList::get(B.getContext(),
                                        Call.getAttributes().getFnAttrs(),
                                        Call.getRetAttributes(), Attributes));
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
  return *New;
}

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
  uint64_t PartSize = sizeOf(Kind);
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
  Type *Words = wordsFor(T, DL, ST);
  align(DL.getABITypeAlign(Words ? Words : T));
  if (!Words)
    return readParts(T);
  uint64_t Size = DL.getTypeAllocSize(Words);
  Value *Start = std::exchange(Next, plus(Next, Size));
  return B.CreateAlignedLoad(
      T, Start, std::exchange(Known, commonAlignment(Known, Size)));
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
