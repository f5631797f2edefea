/// \file
/// Keeps large aggregates in memory. The IRTranslator gives each member its own
/// register, so a mere copy of one could need more locals than an engine has.
///
///   %a = load [9000 x i8], ptr %p              memmove(%home, %p, 9000)
///   %b = insertvalue %a, i8 1, 7         =>    store i8 1, ptr %home + 7
///   store [9000 x i8] %b, ptr %q               memmove(%q, %home, 9000)

#include "IR/Legalize/Legalize.h"
#include "Markers/Markers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;

constexpr uint64_t MaxBytesInRegisters = 4096;

static bool isLarge(Type *T, const DataLayout &DL) {
  return T->isAggregateType() && T->isSized() &&
         DL.getTypeStoreSize(T).getKnownMinValue() > MaxBytesInRegisters;
}

bool StackVM::movesLargeAggregate(const Instruction &I) {
  Type *T = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  return T->isAggregateType() &&
         isa<LoadInst, StoreInst, PHINode, SelectInst, InsertValueInst>(I) &&
         isLarge(T, I.getDataLayout());
}

namespace {

class Demoter {
public:
  explicit Demoter(Function &F)
      : F(F), DL(F.getDataLayout()), B(F.getContext()) {}

  void run();

private:
  Value *addressOf(Value *Aggregate);
  Value *memberAddress(Type *T, Value *Address, ArrayRef<unsigned> Indices);
  void copy(Value *To, Value *From, Type *T, bool IsVolatile = false);
  void store(Value *V, Value *To, bool IsVolatile = false);
  Value *copyOf(Value *From, Type *T, bool IsVolatile = false);
  Value *valueAt(Value *Address, Type *T);
  Value *insert(InsertValueInst &Insert);
  Value *replacementFor(Instruction &I);
  void loadMembers(Instruction &Whole, Value *Address);

  Function &F;
  const DataLayout &DL;
  IRBuilder<> B;
  /// Loads that stand for a large value, which stays at their address for as
  /// long as it is needed. Only calls and returns keep them alive.
  SmallSetVector<Value *, 8> Views;
};

} // namespace

Value *Demoter::addressOf(Value *Aggregate) {
  if (Views.contains(Aggregate))
    return cast<LoadInst>(Aggregate)->getPointerOperand();
  Type *T = Aggregate->getType();
  if (isa<Constant>(Aggregate) && !isa<ConstantAggregateZero>(Aggregate))
    return new GlobalVariable(*F.getParent(), T, /*isConstant=*/true,
                              GlobalValue::PrivateLinkage,
                              cast<Constant>(Aggregate), "aggregate");
  Value *Slot = createSlot(B, T);
  store(Aggregate, Slot);
  return Slot;
}

Value *Demoter::memberAddress(Type *T, Value *Address,
                              ArrayRef<unsigned> Indices) {
  SmallVector<Value *, 4> Path = {B.getInt32(0)};
  for (unsigned Index : Indices)
    Path.push_back(B.getInt32(Index));
  return B.CreateInBoundsGEP(T, Address, Path);
}

void Demoter::copy(Value *To, Value *From, Type *T, bool IsVolatile) {
  B.CreateMemMove(To, Align(1), From, Align(1), DL.getTypeStoreSize(T),
                  IsVolatile);
}

void Demoter::store(Value *V, Value *To, bool IsVolatile) {
  Type *T = V->getType();
  if (!isLarge(T, DL) || !(isa<Constant>(V) || Views.contains(V)))
    B.CreateAlignedStore(V, To, Align(1), IsVolatile);
  else if (isa<ConstantAggregateZero>(V))
    B.CreateMemSet(To, B.getInt8(0), DL.getTypeStoreSize(T), Align(1),
                   IsVolatile);
  else if (!isa<UndefValue>(V))
    copy(To, addressOf(V), T, IsVolatile);
}

Value *Demoter::valueAt(Value *Address, Type *T) {
  Value *Load = B.CreateAlignedLoad(T, Address, Align(1));
  if (isLarge(T, DL))
    Views.insert(Load);
  return Load;
}

Value *Demoter::copyOf(Value *From, Type *T, bool IsVolatile) {
  if (!isLarge(T, DL))
    return valueAt(From, T);
  Value *Home = createSlot(B, T);
  copy(Home, From, T, IsVolatile);
  return valueAt(Home, T);
}

Value *Demoter::insert(InsertValueInst &Insert) {
  Value *Old = Insert.getAggregateOperand();
  Type *T = Insert.getType();
  // The old value's last user takes over its home.
  bool IsLastUse = Views.contains(Old) && Old->hasOneUse() &&
                   cast<Instruction>(Old)->getParent() == Insert.getParent();
  Value *Home = IsLastUse ? addressOf(Old) : createSlot(B, T);
  if (!IsLastUse)
    store(Old, Home);
  store(Insert.getInsertedValueOperand(),
        memberAddress(T, Home, Insert.getIndices()));
  return valueAt(Home, T);
}

/// Returns null if \p I can stay.
Value *Demoter::replacementFor(Instruction &I) {
  Type *T = I.getType();
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    Value *Whole = Extract->getAggregateOperand();
    if (!Views.contains(Whole))
      return nullptr;
    return copyOf(memberAddress(Whole->getType(), addressOf(Whole),
                                Extract->getIndices()),
                  T);
  }
  if (!isLarge(T, DL))
    return nullptr;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    bool IsStoredAtOnce = Load->isSimple() && I.hasOneUse() &&
                          I.user_back() == I.getNextNode() &&
                          isa<StoreInst>(I.user_back());
    return IsStoredAtOnce
               ? valueAt(Load->getPointerOperand(), T)
               : copyOf(Load->getPointerOperand(), T, Load->isVolatile());
  }
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    Value *IfTrue = addressOf(Select->getTrueValue());
    Value *IfFalse = addressOf(Select->getFalseValue());
    return copyOf(B.CreateSelect(Select->getCondition(), IfTrue, IfFalse), T);
  }
  if (isa<FreezeInst>(I))
    return copyOf(addressOf(I.getOperand(0)), T);
  auto *Insert = dyn_cast<InsertValueInst>(&I);
  return Insert ? insert(*Insert) : nullptr;
}

/// Whether \p Whole is only taken apart, into members that are not large.
static bool isOnlyPickedFrom(const Value &Whole, const DataLayout &DL) {
  return all_of(Whole.users(), [&](const User *U) {
    return isa<ExtractValueInst>(U) &&
           (!isLarge(U->getType(), DL) || isOnlyPickedFrom(*U, DL));
  });
}

/// Loads the members that are taken from \p Whole, which lies at \p Address.
void Demoter::loadMembers(Instruction &Whole, Value *Address) {
  // Not in the order of uses, which a round trip through text would change.
  auto Picks = map_to_vector(Whole.users(), CastTo<ExtractValueInst>);
  stable_sort(Picks, [](ExtractValueInst *X, ExtractValueInst *Y) {
    return std::lexicographical_compare(X->idx_begin(), X->idx_end(),
                                        Y->idx_begin(), Y->idx_end());
  });
  for (ExtractValueInst *Pick : Picks) {
    Value *Member = memberAddress(Whole.getType(), Address, Pick->getIndices());
    if (isLarge(Pick->getType(), DL))
      loadMembers(*Pick, Member);
    else
      Pick->replaceAllUsesWith(valueAt(Member, Pick->getType()));
    Pick->eraseFromParent();
  }
}

void Demoter::run() {
  // Members are read where the whole was, since memory may change after that.
  SmallVector<LoadInst *, 4> Picked;
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple() &&
                                             isLarge(Load->getType(), DL) &&
                                             isOnlyPickedFrom(*Load, DL))
      Picked.push_back(Load);
  for (LoadInst *Load : Picked) {
    B.SetInsertPoint(Load);
    loadMembers(*Load, Load->getPointerOperand());
    Load->eraseFromParent();
  }

  // No copy can go between a call and its unwind edge.
  auto MayUnwind = [](const BasicBlock *BB) { return padOf(*BB); };
  SmallVector<PHINode *, 4> Phis;
  for (BasicBlock &BB : F)
    for (PHINode &Phi : BB.phis())
      if (isLarge(Phi.getType(), DL) && none_of(Phi.blocks(), MayUnwind))
        Phis.push_back(&Phi);
  for (PHINode *Phi : Phis)
    DemotePHIToStack(Phi);

  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_early_inc_range(*BB)) {
      B.SetInsertPoint(&I);
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && movesLargeAggregate(I))
        store(Store->getValueOperand(), Store->getPointerOperand(),
              Store->isVolatile());
      else if (Value *Replacement = replacementFor(I))
        I.replaceAllUsesWith(Replacement);
      else
        continue;
      I.eraseFromParent();
    }
  for (Value *View : Views)
    if (View->use_empty())
      cast<Instruction>(View)->eraseFromParent();
}

void StackVM::keepAggregatesInMemory(Function &F) { Demoter(F).run(); }
