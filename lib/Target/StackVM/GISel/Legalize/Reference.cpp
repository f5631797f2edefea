/// \file
/// The rules for references, which can only be made and moved.

#include "GISel/Legalize/LegalizerInfo.h"
#include "Machine/ValueTypes.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

void StackVMLegalizerInfo::addReferenceRules() {
  if (!ST.hasReferenceTypes())
    return;
  auto IsReference = [](const LegalityQuery &Query) {
    LLT T = Query.Types[0];
    return T.isPointer() && referenceTypeOf(T.getAddressSpace());
  };
  for (unsigned Op : {G_CONSTANT, G_IMPLICIT_DEF, G_PHI, G_FREEZE})
    rules(Op).legalIf(IsReference);
  // A function pointer is the index of a reference in a table.
  rules(G_ADDRSPACE_CAST)
      .legalIf(all(isPointer(0, FuncRefSpace), isAddress(1)));
}
