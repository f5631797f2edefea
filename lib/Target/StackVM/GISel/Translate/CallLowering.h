/// \file
/// Parameters, calls and returns, each as one generic instruction whose values
/// are virtual registers:
///
///   %a, %b = G_STACKVM_ARGS &ii.
///   %q, %r = G_STACKVM_CALL @divmod, %a, %b, &ii.ii
///   G_STACKVM_RETURN %r, %q, &.ii
///
/// Such an instruction has as many defs as the callee has results, so no stage
/// needs a special case for several. The last operand spells their types.

#ifndef STACKVM_GISEL_TRANSLATE_CALLLOWERING_H
#define STACKVM_GISEL_TRANSLATE_CALLLOWERING_H

#include "Machine/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::StackVM {

class StackVMCallLowering final : public CallLowering {
public:
  explicit StackVMCallLowering(const StackVMSubtarget &ST)
      : CallLowering(ST.getTargetLowering()), ST(ST) {}

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &F,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &FLI) const override;
  bool lowerReturn(MachineIRBuilder &B, const Value *Result,
                   ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &FLI) const override;
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;

  using CallLowering::lowerCall;
  using CallLowering::lowerReturn;

private:
  const StackVMSubtarget &ST;
};

/// The register of the WebAssembly parameter \p Index of \p MF.
Register parameter(const MachineFunction &MF, unsigned Index);

/// The pointer to the variadic arguments of \p MF.
Register variadicArguments(const MachineFunction &MF);

/// Reports an error if StackVM lacks \p Convention.
void checkConvention(const Function &In, CallingConv::ID Convention);

// ExceptionMarkers.cpp

/// Builds the instruction for a call of one of the markers for exceptions.
/// Returns false for any other call.
bool lowerExceptionMarker(MachineIRBuilder &B,
                          CallLowering::CallLoweringInfo &Info);

/// Turns the branches to pads into unwind edges, and ends blocks at their
/// throws. Expects that no block falls through, and may leave some unreachable.
void formUnwindEdges(MachineFunction &MF);

} // namespace llvm::StackVM

#endif
