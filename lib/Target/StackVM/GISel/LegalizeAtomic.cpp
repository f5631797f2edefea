#include "GISel/LegalizerInfo.h"

void llvm::StackVM::StackVMLegalizerInfo::addAtomicRules() {}
