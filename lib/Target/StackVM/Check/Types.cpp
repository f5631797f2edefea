/// \file
/// LLVM's verifier knows only the types that TableGen fixes. It lets through a
/// phi or copy across types, a call or return that differs from its signature,
/// an address of the wrong width, and a generic instruction of our own.

#include "ABI/Signature.h"
#include "Check/Checker.h"
#include "Check/Lexicon.h"
#include "MCTargetDesc/Encoding.h"

using namespace llvm;
using namespace llvm::StackVM;

using TypeList = SmallVector<ValType, 8>;

namespace {

class TypeChecker {
public:
  explicit TypeChecker(const MachineFunction &MF)
      : MRI(MF.getRegInfo()), ST(StackVMSubtarget::of(MF)),
        TII(*ST.getInstrInfo()), Own(MF.getFunction(), ST) {}

  /// These return what is wrong, or null.
  const char *check(const MachineInstr &MI) const;

private:
  const char *checkOperand(const MachineInstr &MI, unsigned Index) const;
  const char *checkCall(const MachineInstr &MI, ArrayRef<ValType> Inputs,
                        ArrayRef<ValType> Results) const;
  const char *checkGlobal(const MachineOperand &Global, ValType Type) const;

  const MachineRegisterInfo &MRI;
  const StackVMSubtarget &ST;
  const TargetInstrInfo &TII;
  Signature Own;
};

} // namespace

const char *TypeChecker::checkOperand(const MachineInstr &MI,
                                      unsigned Index) const {
  Register Reg = MI.getOperand(Index).getReg();
  const TargetRegisterClass *Class =
      Reg.isVirtual() ? MRI.getRegClassOrNull(Reg) : nullptr;
  if (!Class)
    return "a register has no type";
  const MCInstrDesc &Desc = MI.getDesc();
  if (!isTargetSpecificOpcode(Desc.getOpcode()) ||
      Index >= Desc.getNumOperands())
    return nullptr;
  if (const TargetRegisterClass *Fixed = TII.getRegClass(Desc, Index))
    return Class == Fixed ? nullptr : "an operand has the wrong type";

  // What TableGen leaves open in these is an address or a size.
  bool IsAddress = Encoding(Desc).format() == Format::MemoryAccess ||
                   TII.getName(Desc.getOpcode()).starts_with("MEMORY_") ||
                   is_contained({THROW, CATCH, CAUGHT}, Desc.getOpcode());
  return IsAddress && typeOf(Reg, MRI) != addressValType(ST)
             ? "an address has the wrong type"
             : nullptr;
}

const char *TypeChecker::checkCall(const MachineInstr &MI,
                                   ArrayRef<ValType> Inputs,
                                   ArrayRef<ValType> Results) const {
  // Any other callee takes its type from the call.
  const MachineOperand &Callee = MI.getOperand(Results.size());
  const Function *F =
      Callee.isGlobal() ? functionBehind(Callee.getGlobal()) : nullptr;
  if (!F)
    return nullptr;
  Signature Called(*F, ST);
  if (MI.isReturn())
    Results = Own.Results;
  return equal(Inputs, Called.Params) && equal(Results, Called.Results)
             ? nullptr
             : "a call differs from its callee's signature";
}

const char *TypeChecker::checkGlobal(const MachineOperand &Global,
                                     ValType Type) const {
  ValType Declared = Type;
  if (Global.isSymbol() &&
      Global.getSymbolName() == StringRef(StackPointerName))
    Declared = addressValType(ST);
  else if (Global.isGlobal() &&
           Global.getGlobal()->getAddressSpace() == VariableSpace)
    Declared = partsOf(Global.getGlobal()->getValueType(), ST).Type;
  return Type == Declared ? nullptr : "a global has another type";
}

const char *TypeChecker::check(const MachineInstr &MI) const {
  if (MI.isPreISelOpcode())
    return "a generic instruction is left";
  TypeList Inputs, Results;
  for (auto [Index, Operand] : enumerate(MI.operands())) {
    if (!Operand.isReg())
      continue;
    if (const char *Problem = checkOperand(MI, Index))
      return Problem;
    (Operand.isDef() ? Results : Inputs)
        .push_back(typeOf(Operand.getReg(), MRI));
  }

  switch (MI.getOpcode()) {
  case PHI:
  case COPY:
  case LOCAL_TEE:
    return all_of(Inputs, [&](ValType Type) { return Type == Results[0]; })
               ? nullptr
               : "a value changes its type";
  case ARGS:
    return equal(Results, Own.Params)
               ? nullptr
               : "the parameters differ from the signature";
  case RETURN:
  case RETURN_AT_END:
    return equal(Inputs, Own.Results) ? nullptr
                                      : "the results differ from the signature";
  case CALL:
  case RETURN_CALL:
    return checkCall(MI, Inputs, Results);
  case GLOBAL_GET:
    return checkGlobal(MI.getOperand(1), Results[0]);
  case GLOBAL_SET:
    return checkGlobal(MI.getOperand(0), Inputs[0]);
  default:
    return nullptr;
  }
}

Error StackVM::checkTypes(const MachineFunction &MF) {
  TypeChecker Types(MF);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.isDebugInstr())
        if (const char *Problem = Types.check(MI))
          return faultAt(MI, Problem);
  return Error::success();
}
