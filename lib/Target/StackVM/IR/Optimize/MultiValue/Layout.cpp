#include "IR/Optimize/MultiValue/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace llvm::StackVM::MultiValue;

/// Orders the types of one range, so that the order of accesses does not
/// matter. Integers rank low since the optimiser copies any bytes as one.
static std::tuple<bool, bool, unsigned, unsigned, unsigned> priority(Type *T) {
  if (!T)
    return {};
  return {true, !T->isIntegerTy(), T->getTypeID(),
          T->getScalarType()->getTypeID(), T->getScalarSizeInBits()};
}

template <typename List> static auto findRange(List &All, const Field &Range) {
  return find_if(All, [&](const Field &F) {
    return F.Offset == Range.Offset && F.Size == Range.Size;
  });
}

bool Layout::add(Field New) {
  Touched |= New.bytes();
  if (New.Ty)
    Typed |= New.bytes();
  Field *Old = findRange(Known, New);
  if (Old == Known.end())
    Known.push_back(New);
  else if (priority(Old->Ty) < priority(New.Ty))
    *Old = New;
  else
    return false;
  return true;
}

bool Layout::add(const Layout &Other, Bytes Within, int Distance) {
  bool IsNews = false;
  // A copy, since Other may be this.
  for (const Field &F : Fields(Other.Known))
    if (!(F.bytes() & ~Within))
      IsNews |= add({F.Offset + Distance, F.Size, F.Ty});
  return IsNews;
}

/// Whether a value of type \p T keeps every bit of the bytes that hold it.
static bool keepsBits(Type *T) {
  return !T->getScalarType()->is16bitFPTy() &&
         T->getScalarSizeInBits() % 8 == 0;
}

/// Such a field is cheaper to mask than to keep apart. The usual one is the
/// byte that an empty `std::optional` writes where its value would be.
bool Layout::isWithinWord(const Field &Part) const {
  return Part.Size < 4 && any_of(
                              Known,
                              [&](const Field &F) {
                                return F.Ty && F.Size >= 4 &&
                                       !(Part.bytes() & ~F.bytes());
                              });
}

Fields Layout::divide(Bytes Wanted, LLVMContext &Context) const {
  // The last byte of each run that no boundary crosses.
  Bytes Last = Wanted & ~(Wanted >> 1);
  for (const Field &F : Known)
    if (!isWithinWord(F))
      Last |= (Bytes(1) << F.Offset >> 1) | Bytes(1) << (F.end() - 1);

  Fields Parts;
  while (Wanted) {
    Field Run;
    Run.Offset = countr_zero(Wanted);
    Run.Size = countr_zero(Last >> Run.Offset) + 1;
    if (const Field *Exact = findRange(Known, Run);
        Exact != Known.end() && Exact->Ty && keepsBits(Exact->Ty)) {
      Run.Ty = Exact->Ty;
    } else {
      Run.Size =
          std::min<unsigned>(bit_floor(Run.Size), MinAlign(8, Run.Offset));
      Run.Ty = Type::getIntNTy(Context, 8 * Run.Size);
    }
    Parts.push_back(Run);
    Wanted &= ~Run.bytes();
  }
  return Parts;
}
