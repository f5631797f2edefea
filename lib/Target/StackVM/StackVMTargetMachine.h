/// \file
/// The target machine: options, subtargets, and the way into the pipeline.

#ifndef STACKVM_STACKVMTARGETMACHINE_H
#define STACKVM_STACKVMTARGETMACHINE_H

#include "Machine/TargetMachine.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::StackVM {

class StackVMTargetMachine final : public SubtargetSource {
public:
  StackVMTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                       StringRef Features, const TargetOptions &Given,
                       std::optional<Reloc::Model> Relocation,
                       std::optional<CodeModel::Model> Code,
                       CodeGenOptLevel Level, bool IsJIT);
  ~StackVMTargetMachine() override;

  const StackVMSubtarget &subtargetFor(const Function *F) const override;
  TargetLoweringObjectFile *getObjFileLowering() const override {
    return ObjectFile.get();
  }
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;
  void registerPassBuilderCallbacks(PassBuilder &Builder) override;
  bool usesPhysRegsForValues() const override { return false; }
  Expected<std::unique_ptr<MCStreamer>>
  createMCStreamer(raw_pwrite_stream &Out, raw_pwrite_stream *DwoOut,
                   CodeGenFileType FileType, MCContext &Context) override;

  // In Pipeline.cpp.
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &Out,
                           raw_pwrite_stream *DwoOut, CodeGenFileType FileType,
                           bool DisableVerify,
                           MachineModuleInfoWrapperPass *MMI) override;

private:
  void requireWasmTriple() const;

  /// The triple that the tool asked for, which may not be WebAssembly's.
  Triple Requested;
  std::unique_ptr<TargetLoweringObjectFile> ObjectFile;
  /// By CPU and features.
  mutable StringMap<std::unique_ptr<StackVMSubtarget>> Subtargets;
  /// The built-in backend's machine, which only ever answers the optimiser.
  mutable std::unique_ptr<TargetMachine> CostModel;
};

} // namespace llvm::StackVM

#endif
