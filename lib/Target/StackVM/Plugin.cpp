/// \file
/// What loading libStackVM.so does.

#include "Emit/AsmPrinter.h"
#include "StackVMTargetMachine.h"
#include "TargetInfo/TargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

static void registerBackend(Target &T) {
  registerMCLayer(T);
  registerAsmPrinter(T);
  RegisterTargetMachine<StackVMTargetMachine> Registration(T);
}

[[gnu::constructor]] static void load() { registerBackend(getTarget()); }
