/// \file
/// The rules for wide arithmetic, whose instructions give 128 bits as two
/// results. They go before the rules for integers, which do without.
///
///   %x:(s128) = G_ZEXT %a
///   %y:(s128) = G_ZEXT %b         =>   %l, %h = G_STACKVM_MUL_WIDE_U %a, %b
///   %p:(s128) = G_MUL %x, %y           %p:(s128) = G_MERGE_VALUES %l, %h

#ifndef STACKVM_GISEL_LEGALIZE_WIDE_H
#define STACKVM_GISEL_LEGALIZE_WIDE_H

#include "GISel/Legalize/LegalizerInfo.h"

namespace llvm::StackVM {

void addWideRules(LegalizerInfo &Rules);

/// Returns false, having changed nothing, if no such rule is for \p MI.
bool legalizeWide(MachineIRBuilder &B, MachineInstr &MI);

} // namespace llvm::StackVM

#endif
