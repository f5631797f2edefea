#include "Backend.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

void StackVM::initializeBackendPasses() {
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  for (auto *Initialize :
       {initializeCore, initializeAnalysis, initializeTransformUtils,
        initializeScalarOpts, initializeCodeGen, initializeGlobalISel,
        initializeTarget})
    Initialize(Registry);
}

std::unique_ptr<TargetMachine> StackVM::createMachine(const Target &Backend,
                                                      const Triple &TT,
                                                      StringRef Features,
                                                      StringRef ABI,
                                                      Reloc::Model Relocation) {
  TargetOptions Options;
  Options.MCOptions.ABIName = ABI;
  Options.ExceptionModel = ExceptionHandling::Wasm;
  return std::unique_ptr<TargetMachine>(
      Backend.createTargetMachine(TT, "mvp", Features, Options, Relocation));
}

Error StackVM::writeObject(Module &M, TargetMachine &Machine,
                           raw_pwrite_stream &Stream) {
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  if (Machine.addPassesToEmitFile(Passes, Stream, nullptr,
                                  CodeGenFileType::ObjectFile))
    return createStringError("the backend cannot write objects");
  Passes.run(M);
  if (M.getContext().getDiagHandlerPtr()->HasErrors)
    return createStringError("cannot compile " + M.getModuleIdentifier());
  return Error::success();
}
