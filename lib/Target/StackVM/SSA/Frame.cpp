/// \file
/// Builds the function's frame in linear memory, on virtual registers.
///
/// Expects selected SSA. Leaves no stack object and no lifetime marker: each
/// address is the frame's base plus an offset, which an access can absorb.
///
/// A function with no frame never touches the stack pointer. A leaf with a
/// small one uses the memory below the pointer without moving it, and
/// FrameExtent.cpp keeps the frame from paths that do not need it.
///
///                                        %sp = GLOBAL_GET &__stack_pointer
///                                        %fp = I32_SUB %sp, 16
///   %a = FRAME_ADDRESS %stack.1, 0       GLOBAL_SET &__stack_pointer, %fp
///   I32_STORE 2, 4, %a, %v         =>    I32_STORE 2, 12, %fp, %v
///   CALL @f, %a                          CALL @f, (I32_ADD %fp, 8)
///                                        GLOBAL_SET &__stack_pointer, %sp
///   RETURN                               RETURN

#include "ABI/Signature.h"
#include "MCTargetDesc/Encoding.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "SSA/SSA.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// How much a leaf may use below the stack pointer.
constexpr uint64_t RedZoneSize = 128;

namespace {

class FrameBuilder {
public:
  explicit FrameBuilder(MachineFunction &MF)
      : MF(MF), MFI(MF.getFrameInfo()), MRI(MF.getRegInfo()),
        ST(StackVMSubtarget::of(MF)), TII(*ST.getInstrInfo()) {}

  void run();

private:
  using Point = MachineBasicBlock::iterator;

  /// The stack pointer as it was, and the lowest address of the frame.
  struct Pointers {
    Register Incoming, Base;
  };

  void survey();
  Register createAddress();
  Register build(MachineBasicBlock &MBB, Point At, unsigned Opcode32,
                 unsigned Opcode64, Register Left, int64_t Right);
  void setStackPointer(MachineBasicBlock &MBB, Point At, Register Value);
  bool isOverAligned() const;
  bool movesPointer() const;
  Pointers buildPrologue(MachineBasicBlock &MBB);
  void buildEpilogues(const FrameExtent &Extent);
  Register baseAt(MachineOperand &Use) const {
    return OwnBases.lookup_or(&blockOfUse(Use), Main.Base);
  }
  void foldIntoAccesses(Register Address, int64_t Offset);
  void compute(Register Address, int64_t Offset);

  MachineFunction &MF;
  MachineFrameInfo &MFI;
  MachineRegisterInfo &MRI;
  const StackVMSubtarget &ST;
  const TargetInstrInfo &TII;

  SmallVector<MachineInstr *, 16> Addresses, Markers, Returns;
  /// By frame index.
  SmallVector<unsigned, 16> Uses;
  bool IsLeaf = true;
  Pointers Main;
  /// For the dead ends that build a frame of their own.
  SmallDenseMap<MachineBasicBlock *, Register, 4> OwnBases;
};

} // namespace

/// The offset of the access whose base is \p Use, if it can take a number.
static MachineOperand *offsetBeside(MachineOperand &Use) {
  MachineInstr &MI = *Use.getParent();
  unsigned NumDefs = MI.getDesc().getNumDefs();
  if (Encoding(MI.getDesc()).format() != Format::MemoryAccess ||
      Use.getOperandNo() != NumDefs + AccessBase)
    return nullptr;
  MachineOperand &Offset = MI.getOperand(NumDefs + AccessOffset);
  return Offset.isImm() ? &Offset : nullptr;
}

void FrameBuilder::survey() {
  Uses.resize(MFI.getNumObjects());
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() == FRAME_ADDRESS) {
        Addresses.push_back(&MI);
        // An offset of zero saves most where the address itself is needed.
        for (MachineOperand &Use :
             MRI.use_nodbg_operands(MI.getOperand(0).getReg()))
          Uses[MI.getOperand(1).getIndex()] += offsetBeside(Use) ? 1 : 3;
      } else if (MI.isLifetimeMarker()) {
        Markers.push_back(&MI);
      } else if (MI.isReturn()) {
        Returns.push_back(&MI);
      } else if (MI.isCall()) {
        IsLeaf = false;
      }
    }
}

Register FrameBuilder::createAddress() {
  return MRI.createVirtualRegister(
      ST.byAddressWidth(&I32RegClass, &I64RegClass));
}

/// Builds an operation on an address and a constant.
Register FrameBuilder::build(MachineBasicBlock &MBB, Point At,
                             unsigned Opcode32, unsigned Opcode64,
                             Register Left, int64_t Right) {
  Register Constant = createAddress(), Result = createAddress();
  BuildMI(MBB, At, DebugLoc(), TII.get(ST.byAddressWidth(I32_CONST, I64_CONST)),
          Constant)
      .addImm(Right);
  BuildMI(MBB, At, DebugLoc(), TII.get(ST.byAddressWidth(Opcode32, Opcode64)),
          Result)
      .addUse(Left)
      .addUse(Constant);
  return Result;
}

void FrameBuilder::setStackPointer(MachineBasicBlock &MBB, Point At,
                                   Register Value) {
  BuildMI(MBB, At, DebugLoc(), TII.get(GLOBAL_SET))
      .addExternalSymbol(StackPointerName)
      .addUse(Value);
}

bool FrameBuilder::isOverAligned() const {
  return MFI.getStackSize() && MFI.getMaxAlign() > Align(16);
}

bool FrameBuilder::movesPointer() const {
  return !IsLeaf || isOverAligned() || MFI.getStackSize() > RedZoneSize ||
         MFI.hasVarSizedObjects() ||
         MF.getFunction().hasFnAttribute(Attribute::NoRedZone);
}

FrameBuilder::Pointers FrameBuilder::buildPrologue(MachineBasicBlock &MBB) {
  Point At = startOf(MBB);
  Register Incoming = createAddress(), Base = Incoming;
  BuildMI(MBB, At, DebugLoc(), TII.get(GLOBAL_GET), Incoming)
      .addExternalSymbol(StackPointerName);
  if (auto Size = static_cast<int64_t>(MFI.getStackSize())) {
    Base = build(MBB, At, I32_SUB, I64_SUB, Base, Size);
    if (isOverAligned())
      Base = build(MBB, At, I32_AND, I64_AND, Base,
                   -static_cast<int64_t>(MFI.getMaxAlign().value()));
    if (movesPointer())
      setStackPointer(MBB, At, Base);
  }
  return {Incoming, Base};
}

void FrameBuilder::buildEpilogues(const FrameExtent &Extent) {
  for (MachineInstr *Return : Returns)
    if (Extent.Blocks.test(Return->getParent()->getNumber()))
      setStackPointer(*Return->getParent(), Return, Main.Incoming);
  for (auto [From, To] : Extent.Exits) {
    MachineBasicBlock *Last = From;
    if (From->succ_size() > 1) {
      appendJump(*(Last = &appendBlock(MF)), *To);
      redirect(*From,
               [&](MachineBasicBlock *Old) { return Old == To ? Last : Old; });
      To->replacePhiUsesWith(From, Last);
    }
    setStackPointer(*Last, Last->getFirstTerminator(), Main.Incoming);
  }
}

void FrameBuilder::foldIntoAccesses(Register Address, int64_t Offset) {
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Address)))
    if (MachineOperand *Own = offsetBeside(Use);
        Own && isUIntN(ST.addressBits(), Own->getImm() + Offset)) {
      Own->setImm(Own->getImm() + Offset);
      Use.setReg(baseAt(Use));
    }
}

/// Gives each user of \p Address the value Base + \p Offset. CleanUp finds
/// those that can share it.
void FrameBuilder::compute(Register Address, int64_t Offset) {
  if (Offset == 0 && OwnBases.empty())
    return MRI.replaceRegWith(Address, Main.Base);
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Address))) {
    MachineBasicBlock &MBB = blockOfUse(Use);
    MachineInstr &User = *Use.getParent();
    Point At = User.isPHI() ? MBB.getFirstTerminator() : Point(User);
    Use.setReg(Offset == 0
                   ? baseAt(Use)
                   : build(MBB, At, I32_ADD, I64_ADD, baseAt(Use), Offset));
  }
}

void FrameBuilder::run() {
  survey();
  layOutFrame(MF, Uses, !Markers.empty());
  if (!isUIntN(ST.addressBits() - 1, MFI.getStackSize()))
    return refuse(MF,
                  "its frame of " + Twine(MFI.getStackSize()) +
                      " bytes does not fit in memory; allocate on the heap");
  const Function &F = MF.getFunction();
  if (uint64_t Limit =
          F.getFnAttributeAsParsedInteger("warn-stack-size", UINT64_MAX);
      MFI.getStackSize() > Limit)
    F.getContext().diagnose(
        DiagnosticInfoStackSize(F, MFI.getStackSize(), Limit));
  std::optional<FrameExtent> Extent;
  if (!Addresses.empty() || MFI.hasVarSizedObjects())
    Extent = findFrameExtent(MF, Addresses, Markers);
  for (MachineInstr *Marker : Markers)
    Marker->eraseFromParent();
  if (!Extent)
    return;
  for (MachineBasicBlock *MBB : Extent->DeadEnds)
    OwnBases[MBB] = buildPrologue(*MBB).Base;
  if (Extent->Start) {
    Main = buildPrologue(*Extent->Start);
    // Debug info describes the frame's variables from this value.
    if (MFI.getStackSize())
      MRI.getVRegDef(Main.Base)->setFlag(MachineInstr::FrameSetup);
  }
  if (movesPointer())
    buildEpilogues(*Extent);

  // Objects that share a slot share its address too.
  SmallMapVector<int64_t, MachineInstr *, 8> ByOffset;
  for (MachineInstr *MI : Addresses) {
    Register Address = MI->getOperand(0).getReg();
    int64_t Offset = MFI.getObjectOffset(MI->getOperand(1).getIndex()) +
                     MI->getOperand(2).getImm();
    foldIntoAccesses(Address, Offset);
    if (MRI.use_nodbg_empty(Address))
      eraseDead(*MI, MRI);
    else if (auto [First, IsNew] = ByOffset.try_emplace(Offset, MI); !IsNew)
      replaceWithValue(*MI, First->second->getOperand(0).getReg());
  }
  for (auto [Offset, MI] : ByOffset) {
    Register Address = MI->getOperand(0).getReg();
    MI->getOperand(0).setReg(createAddress());
    compute(Address, Offset);
    MRI.markUsesInDebugValueAsUndef(Address);
    MI->eraseFromParent();
  }
}

void StackVM::lowerFrame(MachineFunction &MF) {
  if (MF.getFrameInfo().hasStackObjects())
    FrameBuilder(MF).run();
}
