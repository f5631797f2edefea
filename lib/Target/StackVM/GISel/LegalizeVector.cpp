#include "GISel/LegalizerInfo.h"

void llvm::StackVM::StackVMLegalizerInfo::addVectorRules() {}
