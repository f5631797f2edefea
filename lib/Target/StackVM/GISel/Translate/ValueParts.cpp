#include "GISel/Translate/ValueParts.h"
#include "GISel/Generic.h"
#include "GISel/Translate/VectorParts.h"
#include "llvm/CodeGen/Analysis.h"

using namespace llvm;
using namespace llvm::StackVM;

Extension StackVM::extensionOf(AttributeSet Attributes) {
  if (Attributes.hasAttribute(Attribute::SExt))
    return Extension::Sign;
  return Attributes.hasAttribute(Attribute::ZExt) ? Extension::Zero
                                                  : Extension::Any;
}

static unsigned extensionOpcode(Extension Ext) {
  if (Ext == Extension::Any)
    return G_ANYEXT;
  return Ext == Extension::Sign ? G_SEXT : G_ZEXT;
}

namespace {

/// Walks a value down to its scalars, in either direction.
class Converter {
public:
  Converter(MachineIRBuilder &B, Extension Ext, SmallVectorImpl<Part> &Parts)
      : B(B), MRI(*B.getMRI()), DL(B.getDataLayout()),
        ST(StackVMSubtarget::of(B.getMF())), Ext(Ext), Parts(Parts) {}

  void split(Type *Leaf, Register Reg);
  void join(Type *Leaf, Register Reg);

  template <void (Converter::*Convert)(Type *, Register)>
  void eachLeaf(Type *T, ArrayRef<Register> Regs) {
    for (auto [Leaf, Reg] : zip(leavesOf(T, DL), Regs)) {
      size_t First = Parts.size();
      (this->*Convert)(Leaf, Reg);
      if (!Leaf->isPointerTy())
        Parts[First].Alignment =
            std::max(Parts[First].Alignment, DL.getABITypeAlign(Leaf));
    }
  }

private:
  /// Whether a value of \p T is its own one part.
  static bool isPart(LLT T) {
    return T.isPointer() || T.isVector() || T == S32 || T == S64;
  }

  void add(Register Reg) {
    Parts.push_back({Reg, Align(MRI.getType(Reg).getSizeInBytes())});
  }
  void addAll(ArrayRef<Register> Regs) {
    for (Register Reg : Regs)
      add(Reg);
  }

  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  const DataLayout &DL;
  const StackVMSubtarget &ST;
  Extension Ext;
  SmallVectorImpl<Part> &Parts;
};

} // namespace

void Converter::split(Type *Leaf, Register Reg) {
  LLT T = MRI.getType(Reg);
  if (isPacked(Leaf, ST))
    return addAll(packedParts(Reg, MRI));
  if (isPart(T))
    return add(Reg);

  LLT Container = containerFor(T.getSizeInBits());
  // The runtime takes a `half` as an unsigned short.
  if (T != Container)
    Reg = B.buildInstr(Leaf->isHalfTy() ? G_ZEXT : extensionOpcode(Ext),
                       {Container}, {Reg})
              .getReg(0);
  if (Leaf->isBFloatTy())
    Reg = B.buildShl(S32, Reg, B.buildConstant(S32, BFloatShift)).getReg(0);
  if (isPart(Container))
    return add(Reg);
  auto Words = B.buildUnmerge(S64, Reg);
  for (unsigned I = 0, N = partsOf(Leaf, ST).Count; I != N; ++I)
    add(Words.getReg(I));
}

void Converter::join(Type *Leaf, Register Reg) {
  LLT T = MRI.getType(Reg);
  if (isPacked(Leaf, ST))
    return addAll(buildPack(B, Leaf, Reg));
  if (isPart(T))
    return add(Reg);

  unsigned Bits = T.getSizeInBits();
  LLT Container = containerFor(Bits);
  Register Whole =
      T == Container ? Reg : MRI.createGenericVirtualRegister(Container);
  if (isPart(Container)) {
    add(Whole);
    if (Leaf->isBFloatTy())
      Whole =
          B.buildLShr(S32, Whole, B.buildConstant(S32, BFloatShift)).getReg(0);
    else if (Ext == Extension::Sign)
      Whole = B.buildAssertSExt(Container, Whole, Bits).getReg(0);
    else if (Ext == Extension::Zero)
      Whole = B.buildAssertZExt(Container, Whole, Bits).getReg(0);
  } else {
    SmallVector<Register, 4> Pieces;
    for (unsigned I = 0, N = partsOf(Leaf, ST).Count; I != N; ++I)
      add(Pieces.emplace_back(MRI.createGenericVirtualRegister(S64)));
    while (Pieces.size() * 64 < Container.getSizeInBits())
      Pieces.push_back(B.buildUndef(S64).getReg(0));
    B.buildMergeValues(Whole, Pieces);
  }
  if (T != Container)
    B.buildTrunc(Reg, Whole);
}

void StackVM::splitIntoParts(MachineIRBuilder &B, Type *T,
                             ArrayRef<Register> Regs, Extension Ext,
                             SmallVectorImpl<Part> &Parts) {
  Converter(B, Ext, Parts).eachLeaf<&Converter::split>(T, Regs);
}

void StackVM::joinFromParts(MachineIRBuilder &B, Type *T,
                            ArrayRef<Register> Regs, Extension Ext,
                            SmallVectorImpl<Part> &Parts) {
  Converter(B, Ext, Parts).eachLeaf<&Converter::join>(T, Regs);
}

SmallVector<uint64_t, 8> StackVM::layOutBuffer(ArrayRef<Part> Parts,
                                               const MachineRegisterInfo &MRI) {
  SmallVector<uint64_t, 8> Offsets;
  uint64_t End = 0;
  for (const Part &P : Parts) {
    Offsets.push_back(alignTo(End, P.Alignment));
    End = Offsets.back() + MRI.getType(P.Reg).getSizeInBytes();
  }
  Offsets.push_back(End);
  return Offsets;
}

SmallVector<uint64_t, 8> StackVM::layOutLeaves(Type *T, const DataLayout &DL) {
  SmallVector<Type *, 8> Leaves;
  SmallVector<TypeSize, 8> Offsets;
  ComputeValueTypes(DL, T, Leaves, &Offsets);
  return SmallVector<uint64_t, 8>(
      map_range(Offsets, [](TypeSize Size) { return Size.getFixedValue(); }));
}

void StackVM::accessAll(MachineIRBuilder &B, Access Kind,
                        ArrayRef<Register> Regs, ArrayRef<uint64_t> Offsets,
                        Register Base, Align BaseAlign) {
  for (auto [Reg, Offset] : zip(Regs, Offsets)) {
    Register Address = buildFieldAddress(B, Base, Offset);
    Align Alignment = commonAlignment(BaseAlign, Offset);
    if (Kind == Access::Load)
      B.buildLoad(Reg, Address, MachinePointerInfo(), Alignment);
    else
      B.buildStore(Reg, Address, MachinePointerInfo(), Alignment);
  }
}
