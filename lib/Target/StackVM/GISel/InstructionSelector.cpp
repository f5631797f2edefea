#include "GISel/InstructionSelector.h"
#include "ABI/Signature.h"
#include "GISel/Addressing.h"
#include "GISel/Generic.h"
#include "GISel/SelectVector.h"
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

  bool become(MachineInstr &MI, unsigned Opcode) const;
  MachineInstrBuilder replace(MachineInstr &MI, unsigned Opcode) const;
  bool selectAccess(GMemOperation &Access);
  bool selectCopy(MachineInstr &MI) const;
  bool selectCall(MachineInstr &MI) const;
  bool selectPointerAdd(MachineInstr &MI) const;
  bool selectBulkOperation(MachineInstr &MI) const;
  bool selectIntrinsic(GIntrinsic &MI) const;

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

/// Selects \p MI as an instruction with the same operands.
bool StackVMInstructionSelector::become(MachineInstr &MI,
                                        unsigned Opcode) const {
  MI.setDesc(TII.get(Opcode));
  return true;
}

/// Selects \p MI as an instruction with the same results, and no operands yet.
MachineInstrBuilder StackVMInstructionSelector::replace(MachineInstr &MI,
                                                        unsigned Opcode) const {
  for (unsigned NumDefs = MI.getNumExplicitDefs();
       MI.getNumOperands() != NumDefs;)
    MI.removeOperand(MI.getNumOperands() - 1);
  become(MI, Opcode);
  return {*MF, MI};
}

InstructionSelector::ComplexRendererFns
StackVMInstructionSelector::selectAddress(MachineOperand &Pointer) const {
  const MachineMemOperand &Memory = *Pointer.getParent()->memoperands().front();
  // The hint may not promise more than the natural alignment.
  unsigned Hint =
      Log2(std::min(Memory.getAlign(), Align(Memory.getSize().getValue())));
  auto [Base, Symbol, Offset] = matchAddress(Pointer.getReg(), *MRI);
  return {{
      [Hint](MachineInstrBuilder &MIB) { MIB.addImm(Hint); },
      [Symbol,
       Offset = static_cast<int64_t>(Offset)](MachineInstrBuilder &MIB) {
        Symbol ? MIB.addGlobalAddress(Symbol, Offset) : MIB.addImm(Offset);
      },
      [Base](MachineInstrBuilder &MIB) { MIB.addUse(Base); },
  }};
}

/// The one place where a pattern insists on a pointer is an access's address.
bool StackVMInstructionSelector::selectAccess(GMemOperation &Access) {
  Register Address =
      Access.getReg(isa<GLoadStore>(Access) ? 1 : Access.getNumDefs());
  MachineInstr *Copy = nullptr;
  if (isa<GStore>(Access) && Access.getReg(0) == Address) {
    Access.getOperand(0).setReg(MRI->cloneVirtualRegister(Address));
    Copy = BuildMI(*Access.getParent(), Access, DebugLoc(), TII.get(COPY),
                   Access.getReg(0))
               .addUse(Address);
  }
  MRI->setType(Address, STI.pointerType());
  bool IsSelected = selectImpl(Access, *CoverageInfo);
  MRI->setType(Address, STI.addressType());
  return IsSelected && (!Copy || selectCopy(*Copy));
}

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
  if (!MI.getOperand(CalleeIndex).isReg())
    return become(MI, IsTail ? RETURN_CALL : CALL);
  // The callee goes on top of the arguments.
  Register Callee = MI.getOperand(CalleeIndex).getReg();
  MI.removeOperand(CalleeIndex);
  MI.addOperand(MachineOperand::CreateReg(Callee, /*isDef=*/false));
  return become(MI, IsTail ? RETURN_CALL_INDIRECT : CALL_INDIRECT);
}

bool StackVMInstructionSelector::selectPointerAdd(MachineInstr &MI) const {
  auto [Sum, Base, Amount] = MI.getFirst3Regs();
  const MachineInstr &Def = *MRI->getVRegDef(Base);
  const APInt *Offset = constantOf(Amount, *MRI);
  if (Offset && Offset->isIntN(31)) {
    if (Def.getOpcode() == G_FRAME_INDEX)
      return replace(MI, FRAME_ADDRESS)
          .add(Def.getOperand(1))
          .addImm(Offset->getSExtValue());
    if (Def.getOpcode() == G_GLOBAL_VALUE &&
        isa<GlobalVariable>(Def.getOperand(1).getGlobal()))
      return replace(MI, STI.byAddressWidth(I32_CONST, I64_CONST))
          .addGlobalAddress(Def.getOperand(1).getGlobal(),
                            Offset->getSExtValue());
  }
  return become(MI, STI.byAddressWidth(I32_ADD, I64_ADD));
}

bool StackVMInstructionSelector::selectBulkOperation(MachineInstr &MI) const {
  auto [To, From, Length] = MI.getFirst3Regs();
  auto Bulk = MI.getOpcode() == G_MEMSET ? replace(MI, MEMORY_FILL)
                                         : replace(MI, MEMORY_COPY).addImm(0);
  return Bulk.addImm(0).addUse(To).addUse(From).addUse(Length);
}

bool StackVMInstructionSelector::selectIntrinsic(GIntrinsic &MI) const {
  switch (MI.getIntrinsicID()) {
  case Intrinsic::wasm_memory_size:
    return replace(MI, MEMORY_SIZE).addImm(0);
  case Intrinsic::wasm_memory_grow: {
    Register Pages = MI.getReg(3);
    return replace(MI, MEMORY_GROW).addImm(0).addUse(Pages);
  }
  default:
    return selectImpl(MI, *CoverageInfo);
  }
}

bool StackVMInstructionSelector::select(MachineInstr &MI) {
  if (spellsTypes(MI))
    MI.removeOperand(MI.getNumOperands() - 1); // The classes now tell.
  else if (STI.hasSIMD128() && selectVector(MI))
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
  case G_ADDRSPACE_CAST:
    return selectCopy(MI);

  case G_FRAME_INDEX:
    MI.addOperand(MachineOperand::CreateImm(0));
    return become(MI, FRAME_ADDRESS);
  case G_GLOBAL_VALUE:
    return become(MI, STI.byAddressWidth(I32_CONST, I64_CONST));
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
    return selectAccess(cast<GMemOperation>(MI));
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
