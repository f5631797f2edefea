#include "IR/Optimize/MultiValue/Cost.h"

using namespace llvm;
using namespace llvm::StackVM::MultiValue;

/// `local.get` of an address and a load; the same with a value and a store.
static constexpr int LoadBytes = 5;
static constexpr int StoreBytes = 7;
/// `local.get` or `local.set`.
static constexpr int LocalBytes = 2;
/// Shifting a part into place and masking it.
static constexpr int MaskBytes = 7;
/// Taking the address of a variable.
static constexpr int AddressBytes = 5;
/// A prologue and an epilogue.
static constexpr int FrameBytes = 24;
/// A variable stays in memory only for a clear loss, since its callee may then
/// have to as well.
static constexpr int Doubt = 32;

/// What the loads, stores and copies of \p O save.
static int savedOnAccesses(const Object &O) {
  Fields Pieces = O.divide(O.Shape.touched());
  int Saved = 0;
  for (const Access &A : O.Used.Accesses) {
    const Field &Range = A.Range;
    if (Range.Ty)
      Saved += LoadBytes - LocalBytes;
    else // Memory is copied eight bytes at a time.
      Saved += 2 * LoadBytes * divideCeil(Range.Size, 8);
    for (const Field &Piece : Pieces)
      if (Piece.bytes() & Range.bytes() && !Range.Ty)
        Saved -= StoreBytes;
      else if (Piece.bytes() & Range.bytes() && Piece.bytes() != Range.bytes())
        Saved -= MaskBytes;
  }
  return Saved;
}

/// What a return spends on fetching the results, or a caller on keeping them.
/// For a copy, what the callee spends on extending the narrow fields.
static int costAsValues(const Object &O) {
  if (O.Is == Object::Copy)
    return LoadBytes * count_if(O.divide(O.input()),
                                [](const Field &F) { return F.Size < 4; });
  return LocalBytes * O.divide(O.output()).size();
}

/// What a caller that has the result in memory spends around a call.
static int costInMemory(const Object &O) {
  if (O.Is == Object::Copy)
    return (LoadBytes - LocalBytes) * O.divide(O.input()).size();
  return (LocalBytes + StoreBytes) * O.divide(O.output()).size() +
         LoadBytes * O.divide(O.input()).size() - LocalBytes;
}

/// What a caller saves by passing the fields of \p O, and making no copy.
static int savedOnCopy(const Object &O, const Function &Caller) {
  uint64_t Size =
      O.parameter().getPassPointeeByValueCopySize(O.Home->getDataLayout());
  int Words = divideCeil(std::min<uint64_t>(Size, MaxBytes), 8);
  if (Words > (Caller.hasMinSize() ? 1 : Caller.hasOptSize() ? 4 : 8))
    Words = 1; // One bulk instruction.
  return 2 * LoadBytes * Words + AddressBytes -
         LocalBytes * static_cast<int>(O.divide(O.input()).size());
}

/// What the caller at \p H spends on packing narrow results into its words.
static int costOfPacking(const Handover &H) {
  Fields Words = H.From->divide(H.From->Shape.touched());
  int Cost = 0;
  for (const Field &Result : H.To->divide(H.To->output()))
    for (const Field &Word : Words)
      if (Bytes Place = Result.bytes() << H.Offset;
          Word.bytes() & Place && Word.bytes() & ~Place)
        Cost += 2 * MaskBytes;
  return Cost;
}

Savings::Savings(const Plan &P) {
  struct Caller {
    /// If so, the frame goes with it. With more, some may yet stay in memory.
    bool HasOneVariable = false;
    bool ReturnsValues = false;
  };
  DenseMap<Function *, Caller> Callers;
  for (const Object &O : P.objects())
    Callers[O.Home].ReturnsValues |= O.Is == Object::Result && O.leavesMemory();
  for (auto &[F, C] : Callers)
    C.HasOneVariable = count_if(F->getEntryBlock(), IsaPred<AllocaInst>) == 1;

  for (const Object &O : P.objects()) {
    if (!O.leavesMemory())
      continue;
    const Caller &Home = Callers[O.Home];
    int Saved = savedOnAccesses(O);
    if (O.Is == Object::Local)
      Saved += AddressBytes * O.Given.size() +
               (Home.HasOneVariable ? FrameBytes : 0);
    Balances[&O].Saved += Saved - costAsValues(O);
    if (O.Is == Object::Copy)
      for (const Handover *H : O.Received)
        Balances[&O].Saved += savedOnCopy(O, *H->Call->getFunction());
    for (const Handover *H : O.Given) {
      if (H->To->Is != Object::Result)
        continue;
      Balance &Share = Shares[H];
      int Part = Saved / static_cast<int>(O.Given.size());
      if (O.Is == Object::Local)
        Share.Saved = std::max(Part - costAsValues(*H->To), 0);
      Share.NestedCalls = Home.ReturnsValues;
      Balances[H->To].Saved += Share.Saved;
      Balances[H->To].NestedCalls += Share.NestedCalls;
      if (int Cost = costOfPacking(*H)) {
        Balances[H->To].Saved -= Cost;
        ++Balances[H->To].CostlyCalls;
      }
    }
  }
}

bool Savings::isWorthIt(const Object &O) const {
  Balance Own = Balances.lookup(&O);
  if (O.Is != Object::Result)
    return Own.Saved >= (O.Is == Object::Local ? -Doubt : 0);
  // Recursion gains time at every level, which is worth the stores of the one
  // call that starts it. Nesting is the cheap sign of recursion.
  return Own.Saved >= 0 || Own.CostlyCalls <= (Own.NestedCalls ? 1 : 0);
}

void Savings::chargeMemory(const Handover &H) {
  Balance Share = Shares.lookup(&H);
  Balance &Own = Balances[H.To];
  Own.Saved -= Share.Saved + std::max(costInMemory(*H.To), 0);
  Own.NestedCalls -= Share.NestedCalls;
  ++Own.CostlyCalls;
}
