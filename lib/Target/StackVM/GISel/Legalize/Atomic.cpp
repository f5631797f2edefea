/// \file
/// The rules for atomic updates. stackvm-lower-threads has left only those that
/// the machine has, and a narrow one keeps its width in its memory operand.

#include "GISel/Legalize/LegalizerInfo.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

void StackVMLegalizerInfo::addAtomicRules() {
  for (unsigned Op :
       {G_ATOMICRMW_XCHG, G_ATOMICRMW_ADD, G_ATOMICRMW_SUB, G_ATOMICRMW_AND,
        G_ATOMICRMW_OR, G_ATOMICRMW_XOR, G_ATOMIC_CMPXCHG})
    rules(Op).legalIf(typeInSet(0, {S32, S64})).minScalar(0, S32);
  rules(G_ATOMIC_CMPXCHG_WITH_SUCCESS).lower();
  rules(G_FENCE).alwaysLegal();
}
