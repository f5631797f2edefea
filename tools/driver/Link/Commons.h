/// \file
/// Gives tentative definitions of different sizes, from -fcommon, one variable
/// that is large enough for all.
///
/// The backend makes each a weak symbol `v`, with a witness `v.common` in a
/// COMDAT `v.common.SIZE.ALIGNMENT`. Witnesses that differ are duplicates to
/// wasm-ld. So the link starts with an object that claims all their COMDATs,
/// and whose own weak `v`, being the first, wins.

#ifndef STACKVM_DRIVER_LINK_COMMONS_H
#define STACKVM_DRIVER_LINK_COMMONS_H

#include "Link/Plan.h"
#include "llvm/Support/FileUtilities.h"

namespace llvm::StackVM {

/// Adds that object to \p Plan, if it needs one. \p Remover deletes its file.
void mergeCommonSymbols(LinkPlan &Plan, FileRemover &Remover);

} // namespace llvm::StackVM

#endif
