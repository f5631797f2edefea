/// \file
/// What every stage may ask of the target machine. Its subclass,
/// StackVMTargetMachine, adds the pipeline, which no stage may depend on.

#ifndef STACKVM_MACHINE_TARGETMACHINE_H
#define STACKVM_MACHINE_TARGETMACHINE_H

#include "Machine/Subtarget.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"

namespace llvm::StackVM {

class SubtargetSource : public CodeGenTargetMachineImpl {
public:
  /// The subtarget for the features of \p F, or for the default ones if null.
  virtual const StackVMSubtarget &subtargetFor(const Function *F) const = 0;

  const StackVMSubtarget *getSubtargetImpl(const Function &F) const final {
    return &subtargetFor(&F);
  }

protected:
  using CodeGenTargetMachineImpl::CodeGenTargetMachineImpl;
};

} // namespace llvm::StackVM

#endif
