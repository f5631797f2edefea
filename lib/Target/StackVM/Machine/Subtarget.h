/// \file
/// The machine with one set of features. All functions of a module share one.

#ifndef STACKVM_MACHINE_SUBTARGET_H
#define STACKVM_MACHINE_SUBTARGET_H

#include "Machine/FrameLowering.h"
#include "Machine/InstrInfo.h"
#include "Machine/TargetLowering.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "StackVMGenSubtargetInfo.inc"

namespace llvm {

class StackVMSubtarget final : public StackVMGenSubtargetInfo {
public:
  /// What drives the four stages. The target machine supplies it.
  struct GlobalISel {
    std::unique_ptr<CallLowering> Calls;
    std::unique_ptr<LegalizerInfo> Legality;
    std::unique_ptr<RegisterBankInfo> Banks;
    std::unique_ptr<InstructionSelector> Selector;
  };

  StackVMSubtarget(const TargetMachine &TM, StringRef CPU, StringRef Features,
                   function_ref<GlobalISel(const StackVMSubtarget &)> Supply);

  static const StackVMSubtarget &of(const MachineFunction &MF) {
    return MF.getSubtarget<StackVMSubtarget>();
  }
  static const StackVMSubtarget &of(const Module &M, const TargetMachine &TM);

#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER)                        \
  bool GETTER() const { return FIELD; }
#include "StackVMGenSubtargetInfo.inc"

  /// Whether functions return all their results on the stack by default.
  bool hasMultiValueABI() const { return HasMultivalue && WantsMultiValueABI; }

  unsigned addressBits() const { return AddressBits; }
  LLT addressType() const { return LLT::scalar(AddressBits); }
  LLT pointerType() const { return LLT::pointer(0, AddressBits); }
  /// Chooses between two things by the width of an address.
  template <typename T> T byAddressWidth(T For32, T For64) const {
    return AddressBits == 64 ? For64 : For32;
  }

  const StackVM::StackVMRegisterInfo *getRegisterInfo() const override {
    return &Registers;
  }
  const StackVM::StackVMInstrInfo *getInstrInfo() const override {
    return &Instructions;
  }
  const StackVMFrameLowering *getFrameLowering() const override {
    return &Frames;
  }
  const StackVM::StackVMTargetLowering *getTargetLowering() const override {
    return Lowering.get();
  }
  const CallLowering *getCallLowering() const override {
    return Stages.Calls.get();
  }
  const LegalizerInfo *getLegalizerInfo() const override {
    return Stages.Legality.get();
  }
  const RegisterBankInfo *getRegBankInfo() const override {
    return Stages.Banks.get();
  }
  InstructionSelector *getInstructionSelector() const override {
    return Stages.Selector.get();
  }

private:
  // NOLINTNEXTLINE(readability-identifier-naming): TableGen defines it.
  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);

#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER) bool FIELD = DEFAULT;
#include "StackVMGenSubtargetInfo.inc"

  bool WantsMultiValueABI;
  unsigned AddressBits;
  StackVM::StackVMRegisterInfo Registers;
  StackVM::StackVMInstrInfo Instructions;
  StackVMFrameLowering Frames;
  std::unique_ptr<StackVM::StackVMTargetLowering> Lowering;
  GlobalISel Stages;
};

} // namespace llvm

#endif
