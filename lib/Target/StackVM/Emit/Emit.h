/// \file
/// From finished code to assembly or an object.

#ifndef STACKVM_EMIT_EMIT_H
#define STACKVM_EMIT_EMIT_H

#include "Emit/Symbols.h"

namespace llvm {
class Target;
} // namespace llvm

namespace llvm::StackVM {

void registerAsmPrinter(Target &T);

// ExpandAsm.cpp

void expandInlineAsm(MachineFunction &MF);

// InstLowering.cpp

MCInst lowerInstruction(const MachineInstr &MI, Symbols &Names);

// CustomSections.cpp

/// Adds what is known of the branches of \p MF to the section that the linker's
/// driver makes `metadata.code.branch_hint` of.
void emitBranchHints(const MachineFunction &MF, MCStreamer &Out,
                     Symbols &Names);

/// Writes the sections that \p M asks for, `producers` and `target_features`.
void emitCustomSections(const Module &M, const TargetMachine &TM,
                        MCStreamer &Out, Symbols &Names);

// ModuleAsm.cpp

void emitModuleAsm(AsmPrinter &Printer, StringRef Text);

} // namespace llvm::StackVM

#endif
