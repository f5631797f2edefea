/// \file
/// Simplifies legal instructions, in one pass from the top.

#include "GISel/Generic.h"
#include "GISel/Passes.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::combine(MachineFunction &MF) {}
