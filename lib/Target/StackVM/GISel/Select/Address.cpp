/// \file
/// Selects the addresses of symbols, which take one of three forms:
///
///   i32.const x            The linker knows it.
///   global.get x@GOT       The loader does: x may be in another module.
///   global.get BASE        It is a known distance into the module's data or
///   i32.const x@...REL     functions, or into the thread's storage.
///   i32.add

#include "ABI/Variables.h"
#include "GISel/Generic.h"
#include "GISel/Select/Select.h"
#include "MCTargetDesc/Encoding.h"
#include "Machine/Function.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

struct AddressForm {
  Specifier Spec = SpecNone;
  /// The global that the symbol's number is added to, if any.
  const char *Base = nullptr;
};

} // namespace

static AddressForm formOf(const GlobalValue &Global, const TargetMachine &TM) {
  if (Global.isThreadLocal()) {
    // Only Emscripten's loader shares thread-local variables between modules.
    bool MayBeElsewhere = TM.getTargetTriple().isOSEmscripten() &&
                          !TM.shouldAssumeDSOLocal(&Global) &&
                          is_contained({GlobalValue::GeneralDynamicTLSModel,
                                        GlobalValue::InitialExecTLSModel},
                                       Global.getThreadLocalMode());
    return MayBeElsewhere ? AddressForm{SpecGOTTLS}
                          : AddressForm{SpecTLSBase, TLSBaseName};
  }
  if (!TM.isPositionIndependent())
    return {};
  if (!TM.shouldAssumeDSOLocal(&Global))
    return {SpecGOT};
  return functionBehind(&Global) ? AddressForm{SpecTableBase, TableBaseName}
                                 : AddressForm{SpecMemoryBase, MemoryBaseName};
}

bool StackVM::hasFixedAddress(const GlobalValue &Global,
                              const TargetMachine &TM) {
  return Global.getAddressSpace() != VariableSpace &&
         formOf(Global, TM).Spec == SpecNone;
}

/// Builds, before \p At, an address that takes an addition.
static void buildSum(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                     Register Sum, const GlobalValue &Global, int64_t Offset) {
  MachineFunction &MF = *MBB.getParent();
  const auto &ST = StackVMSubtarget::of(MF);
  auto Build = [&](unsigned Opcode, Register Result) {
    return BuildMI(MBB, At, MBB.findDebugLoc(At),
                   ST.getInstrInfo()->get(Opcode), Result);
  };
  auto [Spec, Base] = formOf(Global, MF.getTarget());
  Register Left = MF.getRegInfo().cloneVirtualRegister(Sum),
           Right = MF.getRegInfo().cloneVirtualRegister(Sum);
  // A thread's storage can be set up in the middle of a function.
  auto Get = Build(Global.isThreadLocal() ? GLOBAL_GET : GLOBAL_CONSTANT, Left);
  auto Distance = Build(ST.byAddressWidth(I32_CONST, I64_CONST), Right);
  if (Base) {
    Get.addExternalSymbol(Base);
    Distance.addGlobalAddress(&Global, Offset, Spec);
  } else {
    Get.addGlobalAddress(&Global, 0, Spec);
    Distance.addImm(Offset);
  }
  Build(ST.byAddressWidth(I32_ADD, I64_ADD), Sum).addUse(Left).addUse(Right);
}

/// The IRTranslator put \p MI in the entry block, as it does every constant.
/// There it would take time on every path, and a local.
static void buildSumAtEachUse(MachineInstr &MI, const GlobalValue &Global,
                              int64_t Offset) {
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Address = MI.getOperand(0).getReg();
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Address))) {
    MachineInstr *At = Use.getParent();
    if (At->isPHI()) {
      MachineBasicBlock &From =
          *At->getOperand(Use.getOperandNo() + 1).getMBB();
      // The edge to a handler leaves before its block ends.
      At = From.hasEHPadSuccessor() ? &MI : &*From.getFirstTerminator();
    } else if (At->isTerminator()) {
      At = &*At->getParent()->getFirstTerminator();
    }
    Use.setReg(MRI.cloneVirtualRegister(Address));
    buildSum(*At->getParent(), At, Use.getReg(), Global, Offset);
  }
  eraseDead(MI, MRI);
}

bool StackVM::selectGlobalAddress(MachineInstr &MI, const GlobalValue &Global,
                                  int64_t Offset) {
  if (Global.getAddressSpace() == VariableSpace)
    return false;
  MachineFunction &MF = *MI.getMF();
  auto [Spec, Base] = formOf(Global, MF.getTarget());
  if (Spec == SpecNone) {
    replace(MI, StackVMSubtarget::of(MF).byAddressWidth(I32_CONST, I64_CONST))
        .addGlobalAddress(&Global, Offset);
  } else if (Spec == SpecGOT && Offset == 0) {
    replace(MI, GLOBAL_CONSTANT).addGlobalAddress(&Global, 0, Spec);
  } else if (!isa<GIntrinsic>(MI)) {
    buildSumAtEachUse(MI, Global, Offset);
  } else if (Base) {
    buildSum(*MI.getParent(), MI, MI.getOperand(0).getReg(), Global, Offset);
    MI.eraseFromParent();
  } else {
    replace(MI, GLOBAL_GET).addGlobalAddress(&Global, 0, Spec);
  }
  return true;
}

bool StackVM::selectPointerAdd(MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto [Sum, Base, Amount] = MI.getFirst3Regs();
  const APInt *Offset = constantOf(Amount, MRI);
  if (Offset && Offset->isIntN(31)) {
    if (const MachineInstr &Def = *MRI.getVRegDef(Base);
        Def.getOpcode() == G_FRAME_INDEX)
      return replace(MI, FRAME_ADDRESS)
          .add(Def.getOperand(1))
          .addImm(Offset->getSExtValue());
    if (const GlobalValue *Global = globalIn(Base, MRI);
        isa_and_nonnull<GlobalVariable>(Global))
      return selectGlobalAddress(MI, *Global, Offset->getSExtValue());
  }
  return become(
      MI, StackVMSubtarget::of(*MI.getMF()).byAddressWidth(I32_ADD, I64_ADD));
}

bool StackVM::selectAddressIntrinsic(GIntrinsic &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const auto &ST = StackVMSubtarget::of(*MI.getMF());
  if (MI.getNumExplicitDefs() != 1 ||
      MRI.getType(MI.getReg(0)) != ST.addressType())
    return false;
  // An object imports one memory.
  auto NamesFirstMemory = [&] {
    const APInt *Memory = constantOf(MI.getReg(2), MRI);
    return Memory && Memory->isZero();
  };

  switch (MI.getIntrinsicID()) {
  case Intrinsic::wasm_memory_size:
    return NamesFirstMemory() && replace(MI, MEMORY_SIZE).addImm(0);
  case Intrinsic::wasm_memory_grow: {
    Register Pages = MI.getReg(3);
    return NamesFirstMemory() &&
           replace(MI, MEMORY_GROW).addImm(0).addUse(Pages);
  }
  case Intrinsic::threadlocal_address:
    return selectGlobalAddress(MI, *globalIn(MI.getReg(2), MRI));
  case Intrinsic::thread_pointer:
  case Intrinsic::wasm_tls_base:
    return replace(MI, GLOBAL_GET).addExternalSymbol(TLSBaseName);
  case Intrinsic::wasm_tls_size:
    return replace(MI, GLOBAL_CONSTANT).addExternalSymbol(TLSSizeName);
  case Intrinsic::wasm_tls_align:
    return replace(MI, GLOBAL_CONSTANT).addExternalSymbol(TLSAlignName);
  default:
    return false;
  }
}
