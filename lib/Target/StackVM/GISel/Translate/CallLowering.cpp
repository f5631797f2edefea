/// \file
/// The callee's side: parameters and returns. Calls are in CallSite.cpp.

#include "GISel/Translate/CallLowering.h"
#include "GISel/Translate/VectorParts.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The G_STACKVM_ARGS that opens \p MF.
static const MachineInstr &arguments(const MachineFunction &MF) {
  return *find_if(MF.front(), [](const MachineInstr &MI) {
    return MI.getOpcode() == G_STACKVM_ARGS;
  });
}

Register StackVM::parameter(const MachineFunction &MF, unsigned Index) {
  return arguments(MF).getOperand(Index).getReg();
}

Register StackVM::variadicArguments(const MachineFunction &MF) {
  return parameter(MF, arguments(MF).getNumExplicitDefs() - 1);
}

void StackVM::checkConvention(const Function &In, CallingConv::ID Convention) {
  if (!isSupportedConvention(Convention))
    reportError(In, "calling convention " + Twine(Convention) +
                        " belongs to another machine; use the C convention");
}

bool StackVMCallLowering::lowerFormalArguments(
    MachineIRBuilder &B, const Function &F, ArrayRef<ArrayRef<Register>> VRegs,
    FunctionLoweringInfo &) const {
  checkConvention(F, F.getCallingConv());
  Signature Sig(F, ST);
  MachineRegisterInfo &MRI = *B.getMRI();
  auto Args = B.buildInstr(G_STACKVM_ARGS);

  // The IRTranslator gives no registers to an empty parameter.
  SmallVector<Part, 8> Parts;
  for (const Argument &Arg : F.args())
    if (!F.getDataLayout().getTypeStoreSize(Arg.getType()).isZero())
      joinFromParts(B, Arg.getType(), VRegs.consume_front(),
                    extensionOf(Arg.getAttributes()), Parts);

  auto AddPointer = [&] {
    Register Pointer = MRI.createGenericVirtualRegister(ST.pointerType());
    Args.addDef(Pointer);
    return Pointer;
  };
  if (Sig.HasResultPointer)
    AddPointer();
  for (const Part &P : ArrayRef(Parts).take_front(Sig.NumDirectParts))
    Args.addDef(P.Reg);
  if (Sig.HasOverflowPointer) {
    ArrayRef<Part> Overflow = ArrayRef(Parts).drop_front(Sig.NumDirectParts);
    B.setInsertPt(B.getMBB(), std::next(Args->getIterator()));
    accessAll(B, Access::Load, map_to_vector(Overflow, std::mem_fn(&Part::Reg)),
              layOutBuffer(Overflow, MRI), AddPointer(), Align(16));
    B.setMBB(B.getMBB());
  }
  while (Args->getNumOperands() != Sig.Params.size())
    AddPointer();
  Args.add(spellTypes(B.getMF(), Sig.Params, {}));
  return true;
}

bool StackVMCallLowering::lowerReturn(MachineIRBuilder &B, const Value *Result,
                                      ArrayRef<Register> VRegs,
                                      FunctionLoweringInfo &) const {
  MachineFunction &MF = B.getMF();
  const Function &F = MF.getFunction();
  Type *T = F.getReturnType();
  SmallVector<ValType, 2> Types;
  SmallVector<Part, 2> Parts;
  if (Result) {
    Signature Sig(F, ST);
    Types = std::move(Sig.Results);
    if (Sig.HasResultPointer)
      accessResult(B, Access::Store, T, VRegs, parameter(MF, 0));
    else
      splitIntoParts(B, T, VRegs, extensionOf(F.getAttributes().getRetAttrs()),
                     Parts);
  }

  auto Return = B.buildInstr(G_STACKVM_RETURN);
  for (const Part &P : Parts)
    Return.addUse(P.Reg);
  Return.add(spellTypes(MF, {}, Types));
  return true;
}
