/// \file
/// Finds what a function and its callees read and write in an object. Each
/// answer starts at the best case and gives way until all agree, which is what
/// recursion needs.

#include "IR/Optimize/MultiValue/Plan.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

namespace {

/// What is known of some bytes of one object holds for some of another.
struct Link {
  Object *To;
  Bytes Within;
  int Distance;
  /// Whether reads and writes carry over, as the shape always does.
  bool Reads = false;
  bool Writes = false;
};

using Links = DenseMap<Object *, SmallVector<Link, 2>>;

} // namespace

Bytes Object::input() const {
  Bytes Needed = Read | (output() & ~Settled);
  // A field crosses the call whole or not at all.
  for (const Field &F : divide(Read | output()))
    if (F.bytes() & Needed)
      Needed |= F.bytes();
  return Needed;
}

/// Lets the declared type divide the bytes that are only copied or filled.
static void addDeclaredFields(Object &O) {
  Type *T = O.parameter().getPointeeInMemoryValueType();
  const DataLayout &DL = O.Home->getDataLayout();
  if (!T || DL.getTypeAllocSize(T) > MaxBytes ||
      (T->isArrayTy() && T->getArrayElementType()->isIntegerTy(8)))
    return;
  SmallVector<Type *, 8> Leaves;
  SmallVector<TypeSize, 8> Offsets;
  ComputeValueTypes(DL, T, Leaves, &Offsets);
  Bytes Untyped = O.Shape.touched() & ~O.Shape.typed();
  for (auto [Leaf, Offset] : zip(Leaves, Offsets)) {
    Field Member = {static_cast<unsigned>(Offset),
                    static_cast<unsigned>(DL.getTypeStoreSize(Leaf)), Leaf};
    O.Declared |= Member.bytes();
    // Narrow members are better copied together.
    if (Member.bytes() & ~Untyped || !is_contained({4U, 8U}, Member.Size))
      continue;
    if (!Leaf->isFloatingPointTy())
      Member.Ty = Type::getIntNTy(T->getContext(), 8 * Member.Size);
    O.Shape.add(Member);
  }
}

static void addOwnAccesses(Object &O) {
  for (const Access &A : O.Used.Accesses)
    if (A.Range.Size) {
      O.Shape.add(A.Range);
      (A.Does == Access::Write ? O.Written : O.Read) |= A.Range.bytes();
    }
  if (O.Is != Object::Local)
    addDeclaredFields(O);
}

/// Links a parameter to the objects that are handed to it, and the two ends of
/// each copy to each other, so that they are cut into the same fields.
static Links findLinks(const Plan &P) {
  Links From;
  DenseMap<Instruction *, std::pair<Object *, Field>> OtherEnd;
  for (Object &O : P.objects()) {
    if (!O.leavesMemory())
      continue;
    for (const Handover *H : O.Given) {
      From[H->To].push_back({&O, ~Bytes(0), static_cast<int>(H->Offset), true,
                             H->To->Is == Object::Result});
      // Both ends of a tail call return the same fields.
      if (H->IsTail)
        From[&O].push_back({H->To, ~Bytes(0), 0, false, true});
    }
    for (const Access &A : O.Used.Accesses) {
      if (!isa<MemTransferInst>(A.user()))
        continue;
      auto [Entry, IsFirst] = OtherEnd.try_emplace(A.user(), &O, A.Range);
      if (IsFirst)
        continue;
      auto [Other, Range] = Entry->second;
      int Distance = static_cast<int>(Range.Offset - A.Range.Offset);
      From[&O].push_back({Other, A.Range.bytes(), Distance});
      From[Other].push_back({&O, Range.bytes(), -Distance});
    }
  }
  return From;
}

/// Returns whether the link's target learnt anything.
static bool follow(const Object &From, const Link &L) {
  Object &To = *L.To;
  if (!To.leavesMemory())
    return false;
  if (L.Distance > countl_zero(From.Shape.touched() & L.Within)) {
    To.Used.Obstacle = TooLarge;
    return false;
  }
  auto Before = std::pair(To.Read, To.Written);
  if (L.Reads)
    To.Read |= shifted(From.Read, L.Distance);
  if (L.Writes)
    To.Written |= shifted(From.Written, L.Distance);
  return To.Shape.add(From.Shape, L.Within, L.Distance) ||
         Before != std::pair(To.Read, To.Written);
}

static void shareAlongLinks(const Plan &P) {
  Links From = findLinks(P);
  SetVector<Object *> Work(from_range, make_pointer_range(P.objects()));
  while (!Work.empty()) {
    Object *O = Work.pop_back_val();
    if (auto Found = From.find(O); Found != From.end())
      for (const Link &L : Found->second)
        if (follow(*O, L))
          Work.insert(L.To);
  }
}

/// Follows the bytes that are still unwritten from the entry to the returns.
/// Returns what is read of them, and what is left of them.
static std::pair<Bytes, Bytes> traceUnwritten(const Object &O) {
  struct Effect {
    Instruction *At;
    Bytes Reads, Writes;
  };
  struct Block {
    SmallVector<Effect, 2> Effects;
    Bytes Unwritten = 0;
  };
  DenseMap<BasicBlock *, Block> Blocks;
  auto Add = [&](Instruction *At, Bytes Reads, Bytes Writes) {
    Blocks[At->getParent()].Effects.push_back({At, Reads, Writes});
  };
  for (const Access &A : O.Used.Accesses)
    Add(A.user(), A.Does == Access::Read ? A.Range.bytes() : 0,
        A.Does == Access::Write ? A.Range.bytes() : 0);
  for (const Handover *H : O.Given)
    Add(H->Call, H->To->Read << H->Offset, H->To->Settled << H->Offset);
  // An instruction that is here twice reads before it writes.
  for (Block &B : make_second_range(Blocks))
    sort(B.Effects, [](const Effect &X, const Effect &Y) {
      return X.At == Y.At ? X.Writes < Y.Writes : X.At->comesBefore(Y.At);
    });

  Bytes Read = 0, Left = 0;
  SmallVector<std::pair<BasicBlock *, Bytes>> Work = {
      {&O.Home->getEntryBlock(), O.Shape.touched()}};
  while (!Work.empty()) {
    auto [BB, Unwritten] = Work.pop_back_val();
    Block &B = Blocks[BB];
    Unwritten &= ~B.Unwritten;
    B.Unwritten |= Unwritten;
    for (const Effect &E : B.Effects) {
      Read |= Unwritten & E.Reads;
      Unwritten &= ~E.Writes;
    }
    if (isa<ReturnInst>(BB->getTerminator()))
      Left |= Unwritten;
    if (Unwritten)
      for (BasicBlock *Next : successors(BB))
        Work.emplace_back(Next, Unwritten);
  }
  return {Read, Left};
}

/// So far Read has every byte that is ever read. For a result, this narrows it
/// to those that are read before they are written, and finds Settled.
static void findSettledBytes(const Plan &P) {
  SetVector<Object *> Work;
  for (Object &O : P.objects())
    if (O.Is == Object::Result && O.leavesMemory()) {
      O.Read = 0;
      O.Settled = O.Written;
      Work.insert(&O);
    }

  // To stay linear, assume the worst of an object that keeps coming back.
  constexpr unsigned MaxTraces = 16;
  DenseMap<Object *, unsigned> Traces;
  while (!Work.empty()) {
    Object &O = *Work.pop_back_val();
    auto [Read, Left] = ++Traces[&O] <= MaxTraces
                            ? traceUnwritten(O)
                            : std::pair(O.Shape.touched(), O.Written);
    if (!(Read & ~O.Read) && !(Left & O.Settled))
      continue;
    O.Read |= Read;
    O.Settled &= ~Left;
    for (const Handover *H : O.Received)
      if (H->From && H->From->Is == Object::Result && H->From->leavesMemory())
        Work.insert(H->From);
  }
}

void MultiValue::summarize(Plan &P) {
  for (Object &O : P.objects())
    if (O.leavesMemory())
      addOwnAccesses(O);
  shareAlongLinks(P);
  findSettledBytes(P);
}
