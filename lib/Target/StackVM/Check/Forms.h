/// \file
/// The forms that code takes on its way, as facts that can be tested.
///
/// Pipeline.cpp says for each pass which facts it expects and which it leaves.
/// Under -verify-machineinstrs both are tested, also when the pass runs alone.
/// Only a stage that `-run-pass` names goes untested, since that is LLVM's own.

#ifndef STACKVM_CHECK_FORMS_H
#define STACKVM_CHECK_FORMS_H

#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::StackVM {

enum class Form : uint32_t {
  Anything = 0,

  // Of IR.

  /// No scalable vector is computed, and no function has data beside its code.
  Admitted = 1 << 0,
  /// All functions have the same features.
  OneSubtarget = 1 << 1,
  /// No attribute asks for a hook or a collector.
  NoHooks = 1 << 2,
  /// Each symbol has one type, and a linkage that the object format has.
  PlainSymbols = 1 << 3,
  /// Markers have taken the place of every `invoke` and pad.
  NoFunclets = 1 << 4,
  /// No coroutine hands over by `musttail`, unless the machine has tail calls.
  NoHandOvers = 1 << 5,
  /// No variable in linear memory holds a reference.
  NoStoredReferences = 1 << 6,
  /// Thread-local variables and atomic updates are only those of the machine.
  MachineThreads = 1 << 7,
  /// There is no constrained floating-point intrinsic.
  NoConstraints = 1 << 8,
  /// There is no `va_arg` and no `indirectbr`.
  PlainValues = 1 << 9,
  /// Only calls and aggregates give vectors of other than 128 bits.
  MachineVectors = 1 << 10,
  /// There is no inline assembly, and no division that the runtime lacks.
  MachineScalars = 1 << 11,

  // Of MIR.

  /// No block falls through, and the IRTranslator's markers are gone.
  Translated = 1 << 12,
  /// No common arithmetic is on integers narrower than 32 bits.
  Widened = 1 << 13,
  /// The Legalizer has run, by the function's properties.
  Legal = 1 << 14,
  /// Each register has a bank or a class.
  Banked = 1 << 15,
  /// No instruction is generic, and the selector's markers are gone.
  Selected = 1 << 16,
  /// Values are registers: no instruction gets or sets a local.
  SSA = 1 << 17,
  /// No instruction names a stack object.
  NoFrameObjects = 1 << 18,
  /// Each constant is made in the entry block.
  SharedConstants = 1 << 19,
  /// A pad holds only its phis, its catch and a jump.
  BarePads = 1 << 20,
  /// Each operand of an operation is made in its block, for it alone.
  StackCode = 1 << 21,
  /// Locals have numbers, and there is no phi.
  NumberedLocals = 1 << 22,
  /// Each cycle has one entry.
  Reducible = 1 << 23,
  /// No jump names a block.
  Structured = 1 << 24,
  /// No marker is left.
  NoMarkers = 1 << 25,

  LLVM_MARK_AS_BITMASK_ENUM(NoMarkers)
};

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// What breaks one of the facts in \p Wanted, or nothing.
std::string findBreach(Form Wanted, const Function &F, const TargetMachine &TM);
std::string findBreach(Form Wanted, const Module &M, const TargetMachine &TM);
std::string findBreach(Form Wanted, const MachineFunction &MF);

} // namespace llvm::StackVM

#endif
