#include "GISel/Translate/VectorParts.h"
#include "GISel/Generic.h"
#include "Markers/Markers.h"
#include "Support/Diagnostics.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

bool StackVM::isPacked(Type *Leaf, const StackVMSubtarget &ST) {
  return Leaf->isVectorTy() && machineVectorFor(Leaf, ST) != Leaf;
}

SmallVector<Register, 8> StackVM::packedParts(Register Vector,
                                              const MachineRegisterInfo &MRI) {
  const MachineInstr *Pack = getOpcodeDef(G_STACKVM_PACK, Vector, MRI);
  STACKVM_INVARIANT(Pack, "a vector that IR lowering has missed");
  return SmallVector<Register, 8>(
      map_range(Pack->uses(), std::mem_fn(&MachineOperand::getReg)));
}

SmallVector<Register, 8> StackVM::buildPack(MachineIRBuilder &B, Type *Leaf,
                                            Register Vector) {
  const auto &ST = StackVMSubtarget::of(B.getMF());
  auto [Kind, Count] = partsOf(Leaf, ST);
  LLT T = Kind == ValType::I32 || Kind == ValType::F32 ? S32 : S64;
  if (Kind == ValType::V128)
    T = getLLTForType(*machineVectorFor(Leaf, ST), B.getDataLayout());
  else if (Leaf->isPtrOrPtrVectorTy())
    T = getLLTForType(*Leaf->getScalarType(), B.getDataLayout());

  auto Pack = B.buildInstr(G_STACKVM_PACK).addDef(Vector);
  SmallVector<Register, 8> Regs(Count);
  for (Register &Reg : Regs)
    Pack.addUse(Reg = B.getMRI()->createGenericVirtualRegister(T));
  return Regs;
}

/// Defines \p To from \p From, whose type travels as the same parts.
static void recast(MachineIRBuilder &B, Type *ToType, ArrayRef<Register> To,
                   Type *FromType, ArrayRef<Register> From) {
  SmallVector<Part, 8> Sources, Targets;
  splitIntoParts(B, FromType, From, Extension::Any, Sources);
  MachineBasicBlock::iterator End = B.getInsertPt();
  MachineInstrSpan Joining(End, &B.getMBB());
  joinFromParts(B, ToType, To, Extension::Any, Targets);
  B.setInsertPt(B.getMBB(), Joining.begin());
  for (auto [Target, Source] : zip_equal(Targets, Sources))
    B.buildCopy(Target.Reg, Source.Reg);
  B.setInsertPt(B.getMBB(), End);
}

namespace {

/// A packed vector in the memory that holds a function's results.
class ResultVector {
public:
  ResultVector(MachineIRBuilder &B, FixedVectorType *T, Register Address,
               Align Alignment)
      : B(B), MRI(*B.getMRI()), T(T), Address(Address), Alignment(Alignment),
        Machine(machineVectorFor(T, StackVMSubtarget::of(B.getMF()))),
        Bits(B.getDataLayout().getTypeSizeInBits(T->getElementType())) {}

  void access(Access Kind, Register Vector);

private:
  SmallVector<Register, 8> createRegisters(Type *Piece, unsigned Count);
  void accessPieces(Access Kind, ArrayRef<Register> Pieces);
  void accessBits(Access Kind, ArrayRef<Register> Lanes);
  void accessShortVector(Access Kind, Register Whole);

  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  FixedVectorType *T;
  Register Address;
  Align Alignment;
  FixedVectorType *Machine;
  /// The width of a lane.
  unsigned Bits;
};

} // namespace

SmallVector<Register, 8> ResultVector::createRegisters(Type *Piece,
                                                       unsigned Count) {
  SmallVector<Register, 8> Regs(Count);
  for (Register &Reg : Regs)
    Reg = MRI.createGenericVirtualRegister(
        getLLTForType(*Piece, B.getDataLayout()));
  return Regs;
}

/// Accesses equal pieces that lie in memory without gaps.
void ResultVector::accessPieces(Access Kind, ArrayRef<Register> Pieces) {
  LLT Piece = MRI.getType(Pieces.front());
  if (!Piece.isByteSized())
    return accessBits(Kind, Pieces);
  SmallVector<uint64_t, 8> Offsets;
  for (size_t I = 0; I != Pieces.size(); ++I)
    Offsets.push_back(I * Piece.getSizeInBytes());
  accessAll(B, Kind, Pieces, Offsets, Address, Alignment);
}

void ResultVector::accessBits(Access Kind, ArrayRef<Register> Lanes) {
  LLT Wide = LLT::scalar(alignTo(Bits * Lanes.size(), 8));
  auto Place = [&](size_t I) {
    return B.buildConstant(Wide, static_cast<int64_t>(I * Bits));
  };
  if (Kind == Access::Load) {
    auto All = B.buildLoad(Wide, Address, MachinePointerInfo(), Alignment);
    for (auto [I, Lane] : enumerate(Lanes))
      B.buildTrunc(Lane, B.buildLShr(Wide, All, Place(I)));
    return;
  }
  // A lane that is poison must not spoil its neighbours.
  auto Frozen = [&](Register Lane) {
    return B.buildFreeze(MRI.getType(Lane), Lane);
  };
  auto All = B.buildConstant(Wide, 0);
  for (auto [I, Lane] : enumerate(Lanes))
    All = B.buildOr(
        Wide, All, B.buildShl(Wide, B.buildZExt(Wide, Frozen(Lane)), Place(I)));
  B.buildStore(All, Address, MachinePointerInfo(), Alignment);
}

/// Accesses a vector that does not fill the v128 \p Whole.
void ResultVector::accessShortVector(Access Kind, Register Whole) {
  LLT Shape = MRI.getType(Whole);
  LLT Word = containerFor(Shape.getScalarSizeInBits());
  SmallVector<Register, 8> Lanes = createRegisters(
      Type::getIntNTy(B.getContext(), Bits), T->getNumElements());
  auto Index = [&](size_t I) {
    return B.buildConstant(S32, static_cast<int64_t>(I));
  };
  if (Kind == Access::Store)
    for (auto [I, Lane] : enumerate(Lanes))
      B.buildAnyExtOrTrunc(Lane, B.buildInstr(G_STACKVM_EXTRACT_LANE, {Word},
                                              {Whole, Index(I)}));
  accessPieces(Kind, Lanes);
  if (Kind == Access::Store)
    return;
  auto Built = B.buildUndef(Shape);
  for (auto [I, Lane] : enumerate(Lanes))
    Built = B.buildInstr(G_STACKVM_REPLACE_LANE, {Shape},
                         {Built, Index(I), B.buildAnyExtOrTrunc(Word, Lane)});
  B.buildCopy(Whole, Built);
}

void ResultVector::access(Access Kind, Register Vector) {
  unsigned AllBits = Bits * T->getNumElements();
  auto *Pieces = Machine
                     ? ArrayType::get(Machine, divideCeil(AllBits, 128))
                     : ArrayType::get(T->getElementType(), T->getNumElements());
  SmallVector<Register, 8> Regs =
      createRegisters(Pieces->getElementType(), Pieces->getNumElements());
  if (Kind == Access::Store)
    recast(B, Pieces, Regs, T, Vector);
  if (Machine && AllBits < 128)
    accessShortVector(Kind, Regs.front());
  else
    accessPieces(Kind, Regs);
  if (Kind == Access::Load)
    recast(B, T, Vector, Pieces, Regs);
}

void StackVM::accessResult(MachineIRBuilder &B, Access Kind, Type *T,
                           ArrayRef<Register> Regs, Register Base) {
  const DataLayout &DL = B.getDataLayout();
  Align Alignment = DL.getABITypeAlign(T);
  for (auto [Leaf, Reg, Offset] :
       zip(leavesOf(T, DL), Regs, layOutLeaves(T, DL))) {
    if (isPacked(Leaf, StackVMSubtarget::of(B.getMF())))
      ResultVector(B, cast<FixedVectorType>(Leaf),
                   buildFieldAddress(B, Base, Offset),
                   commonAlignment(Alignment, Offset))
          .access(Kind, Reg);
    else
      accessAll(B, Kind, Reg, Offset, Base, Alignment);
  }
}

bool StackVM::lowerVectorOp(MachineIRBuilder &B,
                            CallLowering::CallLoweringInfo &Info) {
  std::optional<unsigned> Opcode = Info.CB ? vectorOpOf(Info.CB) : std::nullopt;
  if (!Opcode)
    return false;
  if (Opcode == G_STACKVM_PACK) {
    SmallVector<Register, 8> Regs;
    for (const CallLowering::ArgInfo &Arg : Info.OrigArgs)
      append_range(Regs, Arg.Regs);
    recast(
        B, Info.OrigRet.Ty, Info.OrigRet.Regs,
        StructType::get(B.getContext(), Info.CB->getFunctionType()->params()),
        Regs);
    return true;
  }

  auto BitsOf = [&](Register Reg) {
    return B.getMRI()->getType(Reg).getSizeInBits().getFixedValue();
  };
  SmallVector<SrcOp, 3> Operands;
  for (const CallLowering::ArgInfo &Arg : Info.OrigArgs)
    Operands.emplace_back(BitsOf(Arg.Regs[0]) < 32
                              ? B.buildAnyExt(S32, Arg.Regs[0]).getReg(0)
                              : Arg.Regs[0]);
  if (Opcode == G_ICMP || Opcode == G_FCMP)
    Operands[0] = static_cast<CmpInst::Predicate>(
        cast<ConstantInt>(Info.CB->getArgOperand(0))->getZExtValue());

  Register Result = Info.OrigRet.Regs[0];
  if (unsigned Bits = BitsOf(Result); Bits < 32)
    B.buildTrunc(
        Result,
        B.buildAssertZExt(S32, B.buildInstr(*Opcode, {S32}, Operands), Bits));
  else
    B.buildInstr(*Opcode, {Result}, Operands);
  return true;
}
