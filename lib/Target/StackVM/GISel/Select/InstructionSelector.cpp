/// \file
/// Selects one instruction, by the patterns in Machine/Instr/ where they can
/// say it, and otherwise in C++.

#include "ABI/Variables.h"
#include "GISel/Generic.h"
#include "GISel/Select/Select.h"
#include "MCTargetDesc/Encoding.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"

#define DEBUG_TYPE "stackvm-selector"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class StackVMInstructionSelector final : public InstructionSelector {
public:
  StackVMInstructionSelector(const StackVMSubtarget &ST,
                             const StackVMRegisterBankInfo &RBI);

  static const char *getName() { return DEBUG_TYPE; }

  void setupMF(MachineFunction &Function, GISelValueTracking *Tracking,
               CodeGenCoverage *Coverage, ProfileSummaryInfo *Profile,
               BlockFrequencyInfo *Frequencies) override;
  bool select(MachineInstr &MI) override;

private:
  bool selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const;
  ComplexRendererFns selectAddress(MachineOperand &Pointer) const;

  /// References are the only pointers that setupMF() leaves.
  bool isReference(Register Reg) const { return MRI->getType(Reg).isPointer(); }
  bool selectAccess(MachineInstr &Access, unsigned AddressIndex);
  bool selectCopy(MachineInstr &MI) const;
  bool selectCall(MachineInstr &MI) const;
  bool selectIntrinsic(GIntrinsic &MI);

  const StackVMSubtarget &STI;
  const StackVMInstrInfo &TII;
  const StackVMRegisterInfo &TRI;
  const StackVMRegisterBankInfo &RBI;
  MachineRegisterInfo *MRI = nullptr;

#define GET_GLOBALISEL_PREDICATES_DECL
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

StackVMInstructionSelector::StackVMInstructionSelector(
    const StackVMSubtarget &ST, const StackVMRegisterBankInfo &RBI)
    : STI(ST), TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()), RBI(RBI),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "StackVMGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

/// A register's type and bank settle its class, whatever is selected, and to
/// the machine a pointer is an integer. So patterns need no twins for pointers,
/// and variadic operands need no constraining.
void StackVMInstructionSelector::setupMF(MachineFunction &Function,
                                         GISelValueTracking *Tracking,
                                         CodeGenCoverage *Coverage,
                                         ProfileSummaryInfo *Profile,
                                         BlockFrequencyInfo *Frequencies) {
  InstructionSelector::setupMF(Function, Tracking, Coverage, Profile,
                               Frequencies);
  MRI = &Function.getRegInfo();
  for (unsigned I = 0, N = MRI->getNumVirtRegs(); I != N; ++I) {
    Register Reg = Register::index2VirtReg(I);
    const RegisterBank *Bank = MRI->getRegBankOrNull(Reg);
    if (!Bank)
      continue;
    LLT T = MRI->getType(Reg);
    if (const TargetRegisterClass *Class = RBI.classFor(T, *Bank))
      MRI->setRegClass(Reg, Class);
    if (T.isPointer() && Bank->getID() == IntRegBankID)
      MRI->setType(Reg, STI.addressType());
  }
}

InstructionSelector::ComplexRendererFns
StackVMInstructionSelector::selectAddress(MachineOperand &Pointer) const {
  // The hint may not promise more than the natural alignment, which is what an
  // intrinsic has.
  ArrayRef<MachineMemOperand *> Memory = Pointer.getParent()->memoperands();
  unsigned Known = Memory.empty() ? ~0U : Log2(Memory.front()->getAlign());
  auto [Base, Symbol, Offset] = matchAddress(Pointer.getReg(), *MRI);
  return {{
      [Known](MachineInstrBuilder &MIB) {
        MIB.addImm(std::min(Known, Encoding(MIB->getDesc()).log2AccessSize()));
      },
      [Symbol,
       Offset = static_cast<int64_t>(Offset)](MachineInstrBuilder &MIB) {
        Symbol ? MIB.addGlobalAddress(Symbol, Offset) : MIB.addImm(Offset);
      },
      [Base](MachineInstrBuilder &MIB) { MIB.addUse(Base); },
  }};
}

/// The one place where a pattern insists on a pointer is an access's address.
bool StackVMInstructionSelector::selectAccess(MachineInstr &Access,
                                              unsigned AddressIndex) {
  if (!Access.memoperands_empty() &&
      Access.memoperands().front()->getAddrSpace() == VariableSpace)
    return false;
  Register Address = Access.getOperand(AddressIndex).getReg();
  // Where the address is also a value, that must stay an integer.
  SmallVector<MachineInstr *, 2> Copies;
  for (MachineOperand &Use : Access.all_uses())
    if (Use.getReg() == Address && Use.getOperandNo() != AddressIndex) {
      Use.setReg(MRI->cloneVirtualRegister(Address));
      Copies.push_back(BuildMI(*Access.getParent(), Access, DebugLoc(),
                               TII.get(COPY), Use.getReg())
                           .addUse(Address));
    }
  MRI->setType(Address, STI.pointerType());
  bool IsSelected = selectImpl(Access, *CoverageInfo);
  MRI->setType(Address, STI.addressType());
  for (MachineInstr *Copy : Copies)
    replaceWithValue(*Copy, Address);
  return IsSelected;
}

/// A copy within a class is no instruction. One between classes crosses banks.
bool StackVMInstructionSelector::selectCopy(MachineInstr &MI) const {
  auto [To, From] = MI.getFirst2Regs();
  if (!MRI->getRegClassOrNull(To) || !MRI->getRegClassOrNull(From))
    return false;
  if (MRI->getRegClass(To) == MRI->getRegClass(From)) {
    replaceWithValue(MI, From);
    return true;
  }
  switch (typeOf(To, *MRI)) {
  case ValType::I32:
    return become(MI, I32_REINTERPRET_F32);
  case ValType::I64:
    return become(MI, I64_REINTERPRET_F64);
  case ValType::F32:
    return become(MI, F32_REINTERPRET_I32);
  case ValType::F64:
    return become(MI, F64_REINTERPRET_I64);
  default:
    return false;
  }
}

bool StackVMInstructionSelector::selectCall(MachineInstr &MI) const {
  bool IsTail = MI.isReturn();
  unsigned CalleeIndex = MI.getNumExplicitDefs();
  if (const MachineOperand &Name = MI.getOperand(CalleeIndex); !Name.isReg()) {
    if (std::optional<Marker> Kind = Name.isGlobal()
                                         ? markerDeclaredBy(*Name.getGlobal())
                                         : std::nullopt;
        Kind && lastReaderOf(*Kind) == MarkerReader::InstructionSelect)
      return selectMarker(MI, *Kind);
    return become(MI, IsTail ? RETURN_CALL : CALL);
  }
  // The callee goes on top of the arguments.
  Register Callee = MI.getOperand(CalleeIndex).getReg();
  MI.removeOperand(CalleeIndex);
  MI.addOperand(MachineOperand::CreateReg(Callee, /*isDef=*/false));
  become(MI, IsTail ? RETURN_CALL_INDIRECT : CALL_INDIRECT);
  return !isReference(Callee) || selectReferenceCall(MI);
}

static bool selectBulkOperation(MachineInstr &MI) {
  auto [To, From, Length] = MI.getFirst3Regs();
  auto Bulk = MI.getOpcode() == G_MEMSET ? replace(MI, MEMORY_FILL)
                                         : replace(MI, MEMORY_COPY).addImm(0);
  return Bulk.addImm(0).addUse(To).addUse(From).addUse(Length);
}

bool StackVMInstructionSelector::selectIntrinsic(GIntrinsic &MI) {
  switch (MI.getIntrinsicID()) {
  case Intrinsic::wasm_memory_atomic_notify:
  case Intrinsic::wasm_memory_atomic_wait32:
  case Intrinsic::wasm_memory_atomic_wait64:
    return selectAccess(MI, 2);
  default:
    return selectAddressIntrinsic(MI) || selectReferenceIntrinsic(MI) ||
           selectImpl(MI, *CoverageInfo);
  }
}

bool StackVMInstructionSelector::select(MachineInstr &MI) {
  if (spellsTypes(MI))
    MI.removeOperand(MI.getNumOperands() - 1); // The classes now tell.
  else if ((STI.hasSIMD128() || STI.hasFP16()) && selectVector(MI))
    return true;

  switch (MI.getOpcode()) {
  case G_STACKVM_ARGS:
    return become(MI, ARGS);
  case G_STACKVM_RETURN:
    return become(MI, RETURN);
  case G_STACKVM_CALL:
  case G_STACKVM_TAIL_CALL:
    return selectCall(MI);
  case G_STACKVM_BR_TABLE:
    return become(MI, JUMP_TABLE);

  case G_PHI:
    return become(MI, PHI);
  case G_IMPLICIT_DEF:
    return become(MI, IMPLICIT_DEF);
  case COPY:
  case G_FREEZE:
  case G_PTRTOINT:
  case G_INTTOPTR:
    return selectCopy(MI);
  case G_ADDRSPACE_CAST:
    return isReference(MI.getOperand(0).getReg()) ? selectReference(MI)
                                                  : selectCopy(MI);
  case G_CONSTANT:
    return isReference(MI.getOperand(0).getReg())
               ? selectReference(MI)
               : selectImpl(MI, *CoverageInfo);

  case G_STACKVM_ADD128:
    return become(MI, I64_ADD128);
  case G_STACKVM_SUB128:
    return become(MI, I64_SUB128);
  case G_STACKVM_MUL_WIDE_S:
    return become(MI, I64_MUL_WIDE_S);
  case G_STACKVM_MUL_WIDE_U:
    return become(MI, I64_MUL_WIDE_U);

  case G_FRAME_INDEX:
    MI.addOperand(MachineOperand::CreateImm(0));
    return become(MI, FRAME_ADDRESS);
  case G_GLOBAL_VALUE:
    return selectGlobalAddress(MI, *MI.getOperand(1).getGlobal());
  case G_PTR_ADD:
    return selectPointerAdd(MI);
  case G_PTRMASK:
    return become(MI, STI.byAddressWidth(I32_AND, I64_AND));
  case G_STACKSAVE:
    return replace(MI, GLOBAL_GET).addExternalSymbol(StackPointerName);
  case G_STACKRESTORE: {
    Register Top = MI.getOperand(0).getReg();
    return replace(MI, GLOBAL_SET)
        .addExternalSymbol(StackPointerName)
        .addUse(Top);
  }

  case G_LOAD:
  case G_SEXTLOAD:
  case G_ZEXTLOAD:
  case G_STORE:
  case G_ATOMICRMW_XCHG:
  case G_ATOMICRMW_ADD:
  case G_ATOMICRMW_SUB:
  case G_ATOMICRMW_AND:
  case G_ATOMICRMW_OR:
  case G_ATOMICRMW_XOR:
  case G_ATOMIC_CMPXCHG:
    return selectAccess(MI, 1);
  case G_FENCE:
    return replace(MI, ATOMIC_FENCE);
  case G_MEMCPY:
  case G_MEMCPY_INLINE:
  case G_MEMMOVE:
  case G_MEMSET:
    return selectBulkOperation(MI);
  case G_INTRINSIC:
  case G_INTRINSIC_W_SIDE_EFFECTS:
    return selectIntrinsic(cast<GIntrinsic>(MI));

  case G_FCMP:
    if (CmpInst::Predicate P = cast<GFCmp>(MI).getCond();
        P == CmpInst::FCMP_TRUE || P == CmpInst::FCMP_FALSE)
      return replace(MI, I32_CONST).addImm(P == CmpInst::FCMP_TRUE);
    [[fallthrough]];
  default:
    return !MI.isPreISelOpcode() || selectImpl(MI, *CoverageInfo);
  }
}

std::unique_ptr<InstructionSelector>
StackVM::createInstructionSelector(const StackVMSubtarget &ST,
                                   const StackVMRegisterBankInfo &Banks) {
  return std::make_unique<StackVMInstructionSelector>(ST, Banks);
}
