#include "GISel/SelectVector.h"

bool llvm::StackVM::selectVector(MachineInstr &MI) { return false; }
