/// \file
/// Verbose assembly, for people to read:
///
///   loop                  # L1
///     local.get 0         # [i32]
///     br_if 0             # repeat L1 []
///   end_loop              # L1

#ifndef STACKVM_MCTARGETDESC_LISTING_H
#define STACKVM_MCTARGETDESC_LISTING_H

#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/Validator.h"

namespace llvm::StackVM {

/// Prints \p MI, which is the next instruction of \p Body, and its \p Comment.
void printListed(const MCInst &MI, Validator &Body, StackVMInstPrinter &Printer,
                 const MCSubtargetInfo &STI, raw_ostream &OS,
                 raw_ostream &Comment);

} // namespace llvm::StackVM

#endif
