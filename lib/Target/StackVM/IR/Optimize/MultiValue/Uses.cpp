#include "IR/Optimize/MultiValue/Uses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

static constexpr char Irregular[] =
    "it is accessed in a way that only memory allows";

/// Whether \p U is the address of a load or store that is neither volatile nor
/// atomic.
static bool isPlainAccess(const Use &U) {
  if (const auto *Store = dyn_cast<StoreInst>(U.getUser()))
    return Store->isSimple() &&
           U.getOperandNo() == StoreInst::getPointerOperandIndex();
  const auto *Load = dyn_cast<LoadInst>(U.getUser());
  return Load && Load->isSimple();
}

/// Replaces a load or store of a small aggregate with one for each member.
static void unpack(Instruction &Whole) {
  Type *T = getLoadStoreType(&Whole);
  uint64_t Count =
      T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
  if (Count > MaxBytes || T->isScalableTy() ||
      Whole.getDataLayout().getTypeStoreSize(T) > MaxBytes)
    return;
  IRBuilder<> B(&Whole);
  Value *Loaded = PoisonValue::get(T);
  for (unsigned I = 0; I != Count; ++I) {
    Value *Address = B.CreateConstInBoundsGEP2_32(
        T, getLoadStorePointerOperand(&Whole), 0, I);
    if (auto *Store = dyn_cast<StoreInst>(&Whole)) {
      B.CreateAlignedStore(B.CreateExtractValue(Store->getValueOperand(), I),
                           Address, Align(1));
    } else {
      Type *Member = ExtractValueInst::getIndexedType(T, I);
      Loaded = B.CreateInsertValue(
          Loaded, B.CreateAlignedLoad(Member, Address, Align(1)), I);
    }
  }
  if (isa<LoadInst>(Whole))
    Whole.replaceAllUsesWith(Loaded);
  Whole.eraseFromParent();
}

/// Whether a value of type \p T converts to and from the integer of its bytes.
static bool hasPlainBytes(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return !Vector->getElementType()->isPointerTy() &&
           T->getScalarSizeInBits() % 8 == 0;
  return T->isIntegerTy() || T->isIEEELikeFPTy() ||
         (T->isPointerTy() && T->getPointerAddressSpace() == 0);
}

/// Adds \p U, a use of the address at \p Offset, or returns an obstacle.
static const char *addAccess(Use &U, unsigned Offset, const DataLayout &DL,
                             SmallVectorImpl<Access> &Accesses) {
  auto *User = cast<Instruction>(U.getUser());
  auto Add = [&](bool Writes, uint64_t Size, Type *T) -> const char * {
    if (Size > MaxBytes - Offset)
      return TooLarge;
    Accesses.push_back({Writes ? Access::Write : Access::Read,
                        &U,
                        {Offset, static_cast<unsigned>(Size), T}});
    return nullptr;
  };

  if (isPlainAccess(U)) {
    Type *T = getLoadStoreType(User);
    if (!hasPlainBytes(T))
      return T->isAggregateType() ? TooLarge : Irregular;
    return Add(isa<StoreInst>(User), DL.getTypeStoreSize(T), T);
  }
  if (auto *Bulk = dyn_cast<MemIntrinsic>(User)) {
    auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    auto *Fill = dyn_cast<MemSetInst>(Bulk);
    if (!Length || Length->isZero() || Bulk->isVolatile() ||
        !Bulk->isArgOperand(&U) ||
        (Fill && !isa<ConstantInt>(Fill->getValue())))
      return Irregular;
    return Add(&U == &Bulk->getRawDestUse(), Length->getLimitedValue(),
               nullptr);
  }
  if (User->isLifetimeStartOrEnd()) {
    Accesses.push_back({Access::Lifetime, &U, {}});
    return nullptr;
  }
  if (auto *Call = dyn_cast<CallBase>(User); Call && Call->isArgOperand(&U)) {
    Accesses.push_back({Access::Argument, &U, {Offset}});
    return nullptr;
  }
  return User->isVolatile() || User->isAtomic() ? Irregular : Escapes;
}

Uses MultiValue::findUses(Value &Pointer, const DataLayout &DL) {
  Uses Found;
  SmallVector<std::pair<Value *, unsigned>, 8> Work = {{&Pointer, 0}};
  while (!Work.empty()) {
    auto [Address, Offset] = Work.pop_back_val();
    for (Use &U : make_early_inc_range(Address->uses()))
      if (isPlainAccess(U) && getLoadStoreType(U.getUser())->isAggregateType())
        unpack(*cast<Instruction>(U.getUser()));

    for (Use &U : Address->uses()) {
      if (auto *GEP = dyn_cast<GetElementPtrInst>(U.getUser())) {
        APInt Total(DL.getIndexTypeSizeInBits(Address->getType()), Offset);
        if (!GEP->getType()->isPointerTy() ||
            !GEP->accumulateConstantOffset(DL, Total))
          Found.Obstacle = Irregular;
        else if (Total.uge(MaxBytes))
          Found.Obstacle = TooLarge;
        Work.emplace_back(GEP, Total.getZExtValue());
        Found.Offsets.push_back(GEP);
      } else {
        Found.Obstacle = addAccess(U, Offset, DL, Found.Accesses);
      }
      if (Found.Obstacle)
        return Found;
    }
  }
  return Found;
}
